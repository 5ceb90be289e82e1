"""Scripts for `crokiclock play`: read whole before anything is played, then turned into edges."""

import heapq
import json
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast, get_args

from crokiclock import Refusal
from crokiclock.app.preferences import Menus
from crokiclock.controls.gestures import INPUTS, Input
from crokiclock.settings.spelling import one_of, quote
from crokiclock.sim.simulation import Simulation
from crokiclock.text import decode, tidy

MAX_BYTES = 4 * 1024 * 1024
MAX_LINE_LENGTH = 1000
MAX_DETENTS_IN_A_TURN = 1000
MAX_DETENTS_IN_ALL = 200_000  # turns may overlap, so the hours alone would not bound the work
MAX_HOURS = 48

GAP_US = 500_000  # before a line with no time of its own
DETENT_US = 30_000
PRESS_US = {"slap": 80_000, "click": 80_000, "choose": 80_000, "hold": 1_000_000}
EXAMPLES = {
    "slap": "slap a",
    "click": "click",
    "hold": "hold",
    "turn": "turn +3",
    "choose": "choose players",
    "menus": "menus grouped",
    "down": "down knob-a",
    "up": "up knob-a",
    "power-cut": "power-cut",
    "screen": "screen picture.png",
    "state": "state",
}
_LINE = re.compile(
    r"""(?: (?P<seconds> [0-9]{1,9}(?:\.[0-9]*)? | \.[0-9]+ ) \s+ )?
        (?P<verb> power[\s_]cut | \S+ ) \s*
        (?P<argument> .* )""",
    re.IGNORECASE | re.VERBOSE,
)


class ScriptAction(NamedTuple):
    """One line of a script. Its time counts from the script's start."""

    line: int
    at_us: int
    verb: str
    argument: str

    @property
    def detent_count(self) -> int:
        return abs(int(self.argument)) if self.verb == "turn" else 0

    @property
    def length_us(self) -> int:
        return PRESS_US.get(self.verb, self.detent_count * DETENT_US)


def parse(data: bytes) -> list[ScriptAction]:
    if len(data) > MAX_BYTES:
        raise Refusal(f"the script is over the limit of {MAX_BYTES // 1024**2} MiB; split it")
    actions: list[ScriptAction] = []
    last_start_us = last_end_us = detent_count = 0
    for number, line in enumerate(tidy(decode(data)).split("\n"), 1):
        try:
            action = _parse_line(number, line, earliest_us=last_start_us, default_us=last_end_us + GAP_US)
            if action is None:
                continue
            if action.verb == "menus":
                if actions:
                    raise Refusal("menus can only be a script's first action; move it to the top")
                action = action._replace(at_us=0)  # it takes no time
            last_start_us = action.at_us
            last_end_us = max(last_end_us, action.at_us + action.length_us)
            detent_count += action.detent_count
            if last_end_us > MAX_HOURS * 3600 * 1_000_000:
                raise Refusal(f"it is past the limit of {MAX_HOURS} hours; split the script")
            if detent_count > MAX_DETENTS_IN_ALL:
                raise Refusal(f"it is past the limit of {MAX_DETENTS_IN_ALL:,} detents; split the script")
        except Refusal as refusal:
            raise Refusal(f"line {number}: {refusal}") from None
        actions.append(action)
    return actions


def _parse_line(number: int, line: str, earliest_us: int, default_us: int) -> ScriptAction | None:
    """None for a line that is blank, or only a comment."""
    if len(line) > MAX_LINE_LENGTH:
        raise Refusal(f"it is over the limit of {MAX_LINE_LENGTH} characters; put one action on a line")
    before_comment, _, _ = line.partition("#")
    found = _LINE.fullmatch(before_comment.strip())
    if not found:
        return None
    at_us = round(float(found["seconds"]) * 1e6) if found["seconds"] else default_us
    if at_us < earliest_us:
        above = f"the line above, at {earliest_us / 1e6:.12g} s"
        raise Refusal(f"{found['seconds']} s is earlier than {above}; give a later time")
    if re.match(r"[-+.]?[0-9]", found["verb"]):
        raise Refusal(f"{quote(found['verb'])} won't do; give seconds and then an action, like: 1.5 slap a")
    verb = one_of(found["verb"], EXAMPLES, "action")
    return ScriptAction(number, at_us, verb, _argument(verb, found["argument"]))


def _argument(verb: str, text: str) -> str:
    takes_argument = EXAMPLES[verb] != verb
    if takes_argument and not text:
        raise Refusal(f"{verb} needs more; write it like: {EXAMPLES[verb]}")
    if text and not takes_argument:
        raise Refusal(f"{verb} takes nothing after it; write it like: {EXAMPLES[verb]}")
    match verb:
        case "slap":
            return one_of(text, ("a", "b"), "button")
        case "down" | "up":
            return one_of(text, INPUTS, "pin")
        case "menus":
            return one_of(text, get_args(Menus), "kind of menus")
        case "turn":
            return _signed_detents(text)
        case "screen":
            return _picture_name(text)
    return text


def _signed_detents(text: str) -> str:
    text = re.sub(r"^\+\s*", "+", text)
    text = re.sub(r"^[-−–]\s*", "-", text)  # a word processor's minus, too
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or abs(int(text)) > MAX_DETENTS_IN_A_TURN:
        raise Refusal(f"{quote(text)} won't do; give up to {MAX_DETENTS_IN_A_TURN} detents, like +3 or -1")
    return text


def _picture_name(text: str) -> str:
    name = text.strip("\"'“”‘’")
    if not name.lower().endswith(".png") or not name.isprintable():
        raise Refusal(f"{quote(name)} won't do; give a file name that ends in .png")
    return name


def menus_for(actions: list[ScriptAction]) -> Menus:
    """A script that doesn't say was written when there were only the flat ones."""
    return cast(Menus, actions[0].argument) if actions and actions[0].verb == "menus" else "flat"


def check_pictures(actions: list[ScriptAction]) -> None:
    """Refuses a script whose `screen` actions could not save their files."""
    for action in actions:
        if action.verb == "screen" and (problem := _why_unwritable(Path(action.argument))):
            raise Refusal(f"line {action.line}: {quote(action.argument)}: {problem}")


def _why_unwritable(path: Path) -> str | None:
    try:
        if not path.parent.is_dir():
            return "there is no such folder; make it first"
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            return "it can't be written; give another name"
    except OSError as error:
        return f"{error.strerror}; give another name"
    return None


class _Move(NamedTuple):
    """One part of an action, such as the release of a button. Moves sort by time, and then as written."""

    at_us: int
    line: int
    place_in_action: int
    make: Callable[[], object]


def play(actions: list[ScriptAction], simulation: Simulation, say: Callable[[str], object]) -> None:
    """Times count from now. Actions may overlap, so their moves are merged in order of time."""
    start_us = simulation.now_us
    pending: list[_Move] = []  # a heap

    def make_next_move() -> None:
        move = heapq.heappop(pending)
        simulation.run_until(start_us + move.at_us)
        move.make()

    for action in actions:
        for place, (after_us, make) in enumerate(_moves(action, simulation, say)):
            heapq.heappush(pending, _Move(action.at_us + after_us, action.line, place, make))
        while pending and pending[0].at_us <= action.at_us:
            make_next_move()
    while pending:
        make_next_move()
    simulation.run_until(simulation.now_us + GAP_US)  # for the last action to take effect
    simulation.settle()


def _moves(
    action: ScriptAction, simulation: Simulation, say: Callable[[str], object]
) -> Iterator[tuple[int, Callable[[], object]]]:
    """What to do for an action, each with the microseconds after the action's start."""
    yield 0, simulation.settle
    match action.verb:
        case "slap" | "click" | "hold":
            name = cast(Input, action.argument or "knob")
            yield 0, partial(simulation.drive, name, True)
            yield action.length_us, partial(simulation.drive, name, False)
        case "choose":
            yield 0, partial(_turn_to_item, action, simulation)
            yield 0, partial(simulation.drive, "knob", True)
            yield action.length_us, partial(simulation.drive, "knob", False)
        case "down" | "up":
            yield 0, partial(simulation.drive, cast(Input, action.argument), action.verb == "down")
        case "turn":
            direction = 1 if int(action.argument) > 0 else -1
            edges_per_detent = simulation.rig.edges_per_detent
            for edge in range(action.detent_count * edges_per_detent):
                yield edge * DETENT_US // edges_per_detent, partial(simulation.nudge, direction)
        case "power-cut":
            yield 0, simulation.power_cut
        case "state":
            yield 0, lambda: say(json.dumps(simulation.state()))
        case "screen":
            yield 0, partial(_save_picture, action, simulation)


def _turn_to_item(action: ScriptAction, simulation: Simulation) -> None:
    try:
        simulation.turn_to(action.argument)
    except Refusal as refusal:
        raise Refusal(f"line {action.line}: {refusal}") from None


def _save_picture(action: ScriptAction, simulation: Simulation) -> None:
    try:
        simulation.rig.oled.image().save(action.argument, "PNG")
    except OSError as error:
        raise Refusal(
            f"line {action.line}: {quote(action.argument)}: {error.strerror}; give another name"
        ) from None
