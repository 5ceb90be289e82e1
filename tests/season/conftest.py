import pytest

from tests.desk.conftest import laptop  # noqa: F401
from tests.results.conftest import run  # noqa: F401
from tests.season.club import Club


@pytest.fixture
def club(tmp_path):
    """It shares its data folder with `laptop`, `run` and `box`."""
    return Club(tmp_path / "data")
