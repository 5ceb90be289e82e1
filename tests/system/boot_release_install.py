"""A new card gets the last release, by that release's own installer."""

from tests.system.shell import RELEASE, SETTINGS, SHORT_MATCHES, install, service


def test_the_release_is_installed():
    install(source=RELEASE)
    assert service("SubState") == "running"
    SETTINGS.write_text(SHORT_MATCHES)
