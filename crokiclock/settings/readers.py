"""The parts that the schema is built from. A reader turns a node into a value, or raises a Mistake."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, get_args

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from crokiclock import Refusal
from crokiclock.settings import spelling
from crokiclock.settings.document import Mistake, is_blank, line_of

Reader = Callable[[Node], Any]

MAX_OF_YOUR_OWN = 50  # presets, and clocks: written out in full, they must still fit in a settings file
TIME_KEYS = ("shot", "bank", "increment", "game_time", "forgotten_slap")
# What the box's menus call things, where no likeness of spelling would lead to the key.
_KEY_FOR_MENU_WORD = {
    "rounds": "round_count",
    "games": "game_count",
    "discseach": "discs",
    "scoreboard": "web",
}
_COLON = re.compile(r"\s*:")


class KeyEntry(NamedTuple):
    """One `key: value` of the file."""

    key: Node
    value: Node


def scalar(read_text: Callable[..., Any], *arguments: Any) -> Reader:
    """A reader of one plain value. It calls `read_text(text, *arguments)`, and gives a refusal its line."""

    def read(node: Node) -> Any:
        if isinstance(node, SequenceNode):
            raise Mistake(
                line_of(node), "one value goes here, not a list; keep one, with no brackets or dash"
            )
        if isinstance(node, MappingNode):
            cure = "write it after the colon, and check the indentation"
            raise Mistake(line_of(node), f"one value goes here, not more keys; {cure}")
        try:
            return read_text(node.value, *arguments)
        except Refusal as refusal:
            raise Mistake(line_of(node), str(refusal)) from None

    return read


def says_none(node: Node) -> bool:
    return isinstance(node, ScalarNode) and spelling.is_none(node.value)


def or_none(read: Reader, meaning: Any = None) -> Reader:
    """A reader that also takes the word `none`, for which it gives `meaning`."""
    return lambda node: meaning if says_none(node) else read(node)


def one_word_of(literal_type: Any, what: str) -> Reader:
    return scalar(spelling.one_of, get_args(literal_type), what)


read_flag = scalar(spelling.yes_or_no)


def entries(node: Node, read_key: Reader) -> dict[str, KeyEntry]:
    """The lines of `key: value` under a node, by each key as `read_key` spells it."""
    if is_blank(node) or says_none(node):
        return {}
    if not isinstance(node, MappingNode):
        raise Mistake(line_of(node), "lines of key: value go here, with a space after each colon")
    found: dict[str, KeyEntry] = {}
    first_lines: dict[str, int] = {}
    for key, value in node.value:
        name = read_key(key)
        if first_line := first_lines.get(spelling.comparable(name)):
            raise Mistake(line_of(key), f"{name} is given twice, first on line {first_line}; remove one")
        if is_blank(value) and not _colon_follows(key):  # as in {reversed}, which would do nothing
            raise Mistake(line_of(key), f"{name} has nothing after it; give it a colon and a value")
        first_lines[spelling.comparable(name)] = line_of(key)
        found[name] = KeyEntry(key, value)
    return found


def _colon_follows(key: Any) -> bool:
    return _COLON.match(key.end_mark.buffer, key.end_mark.index) is not None


def section(node: Node, keys: Collection[str], belongs: Mapping[str, str] = {}) -> dict[str, Node]:
    """The values of a section with fixed keys. A key with nothing after it is as good as left out.

    `belongs` says where other sections' keys go, for the message when one of them strays here.
    """
    return without_blanks(section_with_blanks(node, keys, belongs))


def section_with_blanks(node: Node, keys: Collection[str], belongs: Mapping[str, str]) -> dict[str, Node]:
    return {key: entry.value for key, entry in entries(node, scalar(_known_key, keys, belongs)).items()}


def without_blanks(nodes: Mapping[str, Node]) -> dict[str, Node]:
    return {key: node for key, node in nodes.items() if not is_blank(node)}


def _known_key(text: str, keys: Collection[str], belongs: Mapping[str, str]) -> str:
    if key := spelling.find(text, keys):
        return key
    quoted = spelling.quote(text)
    if stray_key := spelling.find(text, belongs):
        raise Refusal(f"{quoted} belongs {belongs[stray_key]}; move it there, and indent it")
    before_colon, _, _ = text.partition(":")
    if spelling.find(before_colon, keys):
        raise Refusal(f"unknown key {quoted}; put a space after the colon")
    if (meant := _KEY_FOR_MENU_WORD.get(spelling.comparable(text))) in keys:
        raise Refusal(f"unknown key {quoted}; did you mean {meant}?")
    if text == "<<":
        raise Refusal("<< is not supported; to build on another preset, use like:")
    raise spelling.unknown(text, keys, "key")


def named_entries(node: Node, built_in: Collection[str], inner_keys: Collection[str]) -> dict[str, KeyEntry]:
    """The presets or the clocks that the file defines, by name. `inner_keys` may stand under such a name."""
    found = entries(node, scalar(defined_name, built_in))
    for name, (key, value) in found.items():
        has_plain_value = isinstance(value, ScalarNode) and not is_blank(value)
        if has_plain_value and name.replace("-", "_") in inner_keys:
            raise Mistake(line_of(key), f"indent {key.value} further than the name that it belongs to")
        if has_plain_value and _tries_to_remove(value.value, is_built_in=name in built_in):
            cure = "delete this line. To shorten the list of games, name the ones to keep under offer:"
            raise Mistake(line_of(key), f"{spelling.quote(value.value)} can't remove {name}; {cure}")
    own = [entry for name, entry in found.items() if name not in built_in]
    if len(own) > MAX_OF_YOUR_OWN:
        line = line_of(own[MAX_OF_YOUR_OWN].key)
        raise Mistake(line, f"more than the limit of {MAX_OF_YOUR_OWN} of your own; remove some")
    return found


def _tries_to_remove(text: str, is_built_in: bool) -> bool:
    """Other YAML tools save a name with nothing after it as `name: null`, which defines one of your own."""
    if not is_built_in and text.lower() in ("null", "~"):
        return False
    return spelling.is_off(text)


def defined_name(text: str, built_in: Collection[str]) -> str:
    """A name of the user's own is spelt like the built-in ones: `Club Night` is `club-night`."""
    if not spelling.comparable(text):
        raise Refusal(f"{spelling.quote(text)} won't do; a name needs a letter or a digit")
    words = text.lower().replace("_", " ").split()
    return spelling.find(text, built_in) or spelling.name("-".join(words))


def fields(nodes: Mapping[str, Node], readers: Mapping[str, Reader]) -> dict[str, Any]:
    """The values of the nodes that have a reader, by the name of the field that each goes in."""
    return {field_name(key): readers[key](node) for key, node in nodes.items() if key in readers}


def field_name(key: str) -> str:
    return f"{key}_ms" if key in TIME_KEYS else key
