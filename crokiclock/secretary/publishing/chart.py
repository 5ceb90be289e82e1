"""Where the marks of a form chart go, in the units of the picture in record.html."""

from collections.abc import Sequence

LEFT, RIGHT, TOP, BOTTOM = 36, 312, 10, 90


def points(values: Sequence[float], top: float) -> list[tuple[int, int]]:
    """There must be two or more."""
    step = (RIGHT - LEFT) / (len(values) - 1)
    return [
        (round(LEFT + index * step), round(BOTTOM - (BOTTOM - TOP) * value / top))
        for index, value in enumerate(values)
    ]


def line(values: Sequence[float], top: float) -> str:
    return " ".join(f"{x},{y}" for x, y in points(values, top))


def dots(values: Sequence[float], top: float) -> str:
    """A path of strokes with no length, which round ends make into dots."""
    return "".join(f"M{x} {y}h0" for x, y in points(values, top))
