"""The lists of names: `players` and `names`."""

from yaml import Node, ScalarNode

from crokiclock.engine.names import is_only_a_suffix
from crokiclock.settings import lists, spelling
from crokiclock.settings.document import Mistake, line_of
from crokiclock.settings.readers import scalar

MAX_PLAYERS = 500


def read_players(node: Node) -> tuple[str, ...]:
    names: dict[str, str] = {}  # by their lower case
    for item in lists.items(node, example="[Ann, Bo]"):
        name = _read_name(item)
        if is_only_a_suffix(name):
            raise Mistake(
                line_of(item), f"{spelling.quote(name)} is no name; put a name with a comma in quotes"
            )
        if name.casefold() in names:
            raise Mistake(line_of(item), f"{spelling.quote(name)} is there twice; add an initial to one")
        if len(names) == MAX_PLAYERS:
            raise Mistake(line_of(item), f"more than the limit of {MAX_PLAYERS} names; remove some")
        names[name.casefold()] = name
    return tuple(names.values())


def _read_name(item: Node) -> str:
    if not isinstance(item, ScalarNode):
        raise Mistake(line_of(item), "one name goes here; put a name with a colon or brackets in quotes")
    name: str = scalar(spelling.name)(item)
    return name


def read_side_names(node: Node) -> tuple[str, ...]:
    names = read_players(node)
    if len(names) != 2:
        raise Mistake(
            line_of(node), "names takes two, such as [Left, Right]; a longer list goes under players"
        )
    return names
