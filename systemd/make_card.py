"""make_card.py FOLDER: writes the two files that install a box from its card.

crokiclock.zip has the installer and, in lib/, the program and its pure Python libraries. vendor-data is a
script that cloud-init runs at a card's first start. It only sets up the unit that installs that zip.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
NOT_WANTED = shutil.ignore_patterns("__pycache__", "node_modules", "make_card.py")
# The compiled ones, and what they come with. install.sh has apt install each of these.
FROM_APT = {"cbor2", "pillow", "pyyaml", "setuptools", "smbus2", "spidev", "tornado"}

VENDOR_DATA = """\
#!/bin/sh
# Copy this file and crokiclock.zip to a new Raspberry Pi OS card. The Pi then installs crokiclock by itself.
set -e
# cloud-init has already noted that it ran this. Without the note, it tries again after a pulled plug.
note=/var/lib/cloud/instance/sem/config_scripts_vendor
rm -f "$note"
mkdir -p /usr/local/lib/crokiclock
cat >/usr/local/lib/crokiclock/from_card.py <<'END_OF_FILE'
{program}END_OF_FILE
cat >/etc/systemd/system/crokiclock-card.service <<'END_OF_FILE'
{unit}END_OF_FILE
systemctl enable --no-reload crokiclock-card
sync
systemctl daemon-reload
systemctl start --no-block crokiclock-card
touch "$note"
"""


def pip_install(*arguments: str | Path) -> None:
    quietly = ("--quiet", "--disable-pip-version-check", "--no-compile")
    subprocess.run([sys.executable, "-m", "pip", "install", *quietly, *arguments], check=True)


def copy_the_source(folder: Path) -> Path:
    """pip builds in the folder that it is given, and would pick up what an earlier build left there."""
    shutil.copytree(SOURCE / "crokiclock", folder / "crokiclock", ignore=NOT_WANTED)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(SOURCE / name, folder)
    return folder


def libraries_needed(source: Path) -> list[str]:
    """As NAME==VERSION, with all that they need in turn."""
    report = source / "report.json"
    pip_install("--dry-run", "--ignore-installed", "--report", report, source)
    found = [package["metadata"] for package in json.loads(report.read_text(encoding="utf-8"))["install"]]
    left_out = FROM_APT | {"crokiclock"}
    return [f"{each['name']}=={each['version']}" for each in found if each["name"].lower() not in left_out]


def fill_lib(lib: Path, source: Path) -> None:
    """pip refuses any library that has no pure wheel, since that would not run on every Pi."""
    pure = ("--platform", "any", "--python-version", "3.11", "--only-binary", ":all:")
    pip_install("--no-deps", "--target", lib, *pure, *libraries_needed(source))
    shutil.rmtree(lib / "bin", ignore_errors=True)  # their commands name this machine's Python
    pip_install("--no-deps", "--target", lib, source)
    shutil.rmtree(lib / "bin")
    next(lib.glob("crokiclock-*.dist-info/direct_url.json")).unlink()  # and this names its folder


def vendor_data() -> str:
    program, unit = (SOURCE / "systemd/from_card.py", SOURCE / "systemd/crokiclock-card.service")
    return VENDOR_DATA.format(program=program.read_text(), unit=unit.read_text())


def make_card(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        content = Path(scratch, "content")
        for name in ("systemd", "config"):
            shutil.copytree(SOURCE / name, content / name, ignore=NOT_WANTED)
        shutil.copy(SOURCE / "LICENSE", content)
        fill_lib(content / "lib", copy_the_source(Path(scratch, "source")))
        shutil.make_archive(str(folder / "crokiclock"), "zip", content)
    (folder / "vendor-data").write_text(vendor_data(), newline="\n")
    print(f"Copy both files in {folder} to a new card, or only crokiclock.zip to update a box.")


if __name__ == "__main__":
    make_card(Path(sys.argv[1]))
