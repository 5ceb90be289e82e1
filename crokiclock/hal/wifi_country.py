"""The country that the radio is in. Raspberry Pi OS keeps the radio off until it has one."""

import subprocess
from contextlib import suppress
from pathlib import Path

from crokiclock import Refusal
from crokiclock.store.disk import write_whole

AT_START = "sys/module/cfg80211/parameters/ieee80211_regdom"  # the kernel writes 00 for none
KEPT = "etc/modprobe.d/crokiclock-wifi-country.conf"  # raspi-config's choice, in cmdline.txt, outranks it
NAMES = "usr/share/zoneinfo/iso3166.tab"
CHOOSE = "Choose the country that the box is in. Its radio may not be used until it knows."


def is_set(root: Path) -> bool:
    with suppress(OSError):
        if (root / AT_START).read_text().strip().isalpha():
            return True
    return (root / KEPT).exists()


def names(root: Path) -> dict[str, str]:
    """By their two letters."""
    lines = (root / NAMES).read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t", maxsplit=1) for line in lines if not line.startswith("#"))


def check(root: Path, country: str) -> None:
    if not is_set(root) and country not in names(root):
        raise Refusal(CHOOSE)


def set_unless_set(root: Path, country: str) -> None:
    """For now, and for each later start. This needs root."""
    check(root, country)
    if not is_set(root):
        subprocess.run(["iw", "reg", "set", country], check=True, capture_output=True)
        write_whole(root / KEPT, f"options cfg80211 ieee80211_regdom={country}\n".encode())
