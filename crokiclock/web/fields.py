"""A request's JSON fields, as a method's arguments. Its signature says all that the route takes:

    @with_fields
    async def post(self, *, name: str, seats: tuple[int, ...], guest: bool = False) -> None: ...

cattrs checks each against its annotation. One that is missing or null has its default, or else is refused.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, signature
from typing import Any, TypeVar, get_args, get_origin

from crokiclock import Refusal
from crokiclock.engine.sides import Side
from crokiclock.store.converter import converter

Result = TypeVar("Result")

_IN_WORDS = {str: "text", int: "a whole number", bool: "true or false", Side: "a or b", type(None): "null"}


def with_fields(method: Callable[..., Result]) -> Callable[..., Result]:
    """For a method of a handler that has `json`. Its keyword-only parameters are the fields."""
    fields = [each for each in signature(method).parameters.values() if each.kind is Parameter.KEYWORD_ONLY]

    @wraps(method)
    def call(handler: Any, *arguments: object) -> Result:
        values = {field.name: _value_of(field, handler.json) for field in fields}
        return method(handler, *arguments, **values)

    return call


def _value_of(field: Parameter, body: Mapping[str, object]) -> object:
    value = body.get(field.name)
    if value is None and field.default is not Parameter.empty:
        return field.default
    try:
        return converter.structure(value, field.annotation)
    except (TypeError, KeyError, AttributeError):
        raise Refusal(f"The request needs {field.name}, as {_in_words(field.annotation)}.") from None


def _in_words(kind: Any) -> str:
    if get_origin(kind) is tuple:
        return f"a list, each of which is {_in_words(get_args(kind)[0])}"
    if get_origin(kind) is Mapping:
        return "an object"
    return _IN_WORDS.get(kind) or " or ".join(map(_in_words, get_args(kind)))
