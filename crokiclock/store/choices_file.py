"""choices.json: what was chosen in the menus, each with the setting that it goes over."""

from collections.abc import Mapping
from typing import Any

from crokiclock.store.small_files import SmallFile

Stored = Mapping[str, Mapping[str, Any]]  # key: {"value": chosen, "over": the file's value}


def choices_in(document: Any) -> Stored:
    choices = document["choices"]
    return {key: {"value": choice["value"], "over": choice["over"]} for key, choice in choices.items()}


FILE = SmallFile[Stored](
    "choices.json", format=1, parse=choices_in, empty={}, cure="make the choices again in the menu"
)


def to_bytes(choices: Stored) -> bytes:
    return FILE.to_bytes(choices=choices)
