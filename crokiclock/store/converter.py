"""cattrs, made strict. Left to itself it would read `true` as 1, "8" as 8, and "ab" as a pair of names."""

from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any, get_args, get_origin

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn

from crokiclock.engine.sides import A, B, Outcome, Side

Hook = Callable[[Any, Any], Any]  # is given a plain value and the type to make of it
_NUMBER_LIMIT = 2**53  # from here on, a browser would round it
_SIDES = {"a": A, "b": B}


def _read_int(value: Any, _: Any) -> int:
    if type(value) is not int or abs(value) >= _NUMBER_LIMIT:
        raise TypeError("a whole number was expected")
    return value


def _read_bool(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise TypeError("true or false was expected")
    return value


def _read_str(value: Any, _: Any) -> str:
    if type(value) is not str:
        raise TypeError("text was expected")
    value.encode()  # JSON can hold half a character, which nothing could print
    return value


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


def _tuple_hook(kind: Any) -> Hook:
    """Reads only a list, of the right length unless the type is like tuple[int, ...]."""
    part_types = get_args(kind)
    has_any_length = part_types[-1] is ...
    parts = [(converter.get_structure_hook(part), part) for part in part_types if part is not ...]

    def read_tuple(values: Any, _: Any) -> tuple[Any, ...]:
        if type(values) is not list:
            raise TypeError("a list was expected")
        expected = parts * len(values) if has_any_length else parts
        return tuple([read(value, part) for value, (read, part) in zip(values, expected, strict=True)])

    def read_numbers(values: Any, _: Any) -> tuple[Any, ...]:
        """The commonest kind, with no call for each number."""
        if type(values) is not list or not (has_any_length or len(values) == len(parts)):
            raise TypeError("a list of another length was expected")
        for value in values:
            if type(value) is not int or abs(value) >= _NUMBER_LIMIT:
                raise TypeError("a whole number was expected")
        return tuple(values)

    return read_numbers if set(part_types) <= {int, ...} else read_tuple


def _object_hook(kind: type) -> Hook:
    """Where every field has a default, cattrs would take an empty list for an object."""
    read_fields: Hook = make_dict_structure_fn(kind, converter)

    def read_object(fields: Any, _: Any) -> Any:
        if type(fields) is not dict:
            raise TypeError("an object was expected")
        return read_fields(fields, kind)

    return read_object


converter = Converter(detailed_validation=False)
converter.register_structure_hook(int, _read_int)
converter.register_structure_hook(bool, _read_bool)
converter.register_structure_hook(str, _read_str)
converter.register_structure_hook(Side, lambda letter, _: _SIDES[letter])
converter.register_structure_hook(Outcome, lambda word, _: Outcome(word))
converter.register_structure_hook_factory(_is_tuple, _tuple_hook)
converter.register_structure_hook_factory(is_dataclass, _object_hook)
