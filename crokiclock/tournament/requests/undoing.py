"""Taking back any of the organiser's steps."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, assert_never

from crokiclock import Refusal
from crokiclock.tournament import events, views
from crokiclock.tournament.cards import card_text
from crokiclock.tournament.events import Event
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import game_name, pairing_name


class UndoableStep(NamedTuple):
    step: int  # what `undo` takes
    text: str  # as in "Bo left"


def steps(tournament: Tournament, limit: int = 50) -> list[UndoableStep]:
    """The organiser's steps that still count, the latest first."""
    latest = islice(_live_steps(tournament), limit)
    return [UndoableStep(step, _describe(tournament, event)) for step, event in latest]


def undo(tournament: Tournament, step: int | None = None) -> list[Event]:
    """Takes back a step, the latest unless one is named. No card that was sent since is lost."""
    live = dict(_live_steps(tournament))
    if step is None:
        step = max(live, default=None)
    if step in tournament.undone:
        return []
    if step is None or step not in live:
        raise Refusal("there is no such step to undo; pick one from the list of steps")
    undone: list[Event] = [events.StepUndone(step)]
    if isinstance(live[step], events.DrawStep):
        latest = max(number for number, event in live.items() if isinstance(event, events.DrawStep))
        if latest != step:
            raise Refusal(
                f"a later step builds on that one; first undo: {_describe(tournament, live[latest])}"
            )
    _check_no_game_is_lost(tournament, tournament.after(undone))
    return undone


def to_redo(tournament: Tournament) -> UndoableStep | None:
    """The step that was undone last, unless the organiser has taken another since."""
    for number in reversed(range(len(tournament.journal))):
        event = tournament.journal[number]
        if isinstance(event, events.Step):
            return None
        if isinstance(event, events.StepUndone) and number not in tournament.undone:
            taken_back = tournament.journal[event.step]
            if isinstance(taken_back, events.Step):
                return UndoableStep(number, _describe(tournament, taken_back))
    return None


def redo(tournament: Tournament, step: int) -> list[Event]:
    """`step` is as `to_redo` gave it."""
    if step in tournament.undone:
        return []
    offered = to_redo(tournament)
    if offered is None or offered.step != step:
        raise Refusal("that can't be redone, since the night has moved on; do it again instead")
    redone: list[Event] = [events.StepUndone(step)]
    later = tournament.after(redone)
    for pairing in tournament.pairings.values():
        if pairing.id not in later.pairings and later.card(pairing) and not pairing.is_bye:
            raise Refusal(f"{pairing_name(tournament, pairing)} has been played since; take that step afresh")
    return redone


def _live_steps(tournament: Tournament) -> Iterator[tuple[int, events.Step]]:
    """The latest first."""
    for step in reversed(range(len(tournament.journal))):
        event = tournament.journal[step]
        if isinstance(event, events.Step) and step not in tournament.undone:
            yield step, event


def _check_no_game_is_lost(before: Tournament, after: Tournament) -> None:
    for pairing in before.pairings.values():
        if pairing.id not in after.pairings and after.card(pairing):
            raise Refusal(
                f"{pairing_name(before, pairing)} was drawn by that step and has a card;"
                " clear or move it first"
            )


def _describe(tournament: Tournament, event: events.Step) -> str:
    def named(pairing_id: int) -> str:
        return pairing_name(tournament, tournament.ever_drawn[pairing_id])

    match event:
        case events.EntrantArrived():
            return f"{event.name} arrived"
        case events.EntrantLeft():
            return f"{event.name} left"
        case events.PairingCalledOff():
            return f"Called off {named(event.pairing_id)}"
        case events.RoomMovedOn():
            stage = views.stage_of_game(tournament, event.game)
            return f"Moved on to {game_name(tournament, stage, event.game)}"
        case events.StageBegun():
            return (
                f"Began stage {event.stage.name}"
                if event.stage.name.isdigit()
                else f"Began {event.stage.name}"
            )
        case events.DrawnAgain():
            return "Drew again, as the cards now stand"
        case events.SheetMended():
            return "Mended the night from a sheet"
        case events.TournamentFinished():
            return "Finished the tournament"
        case events.CardEntered():
            return f"Entered {card_text(event.card)} for {named(event.pairing_id)}"
        case events.CardCleared():
            return f"Cleared the card of {named(event.pairing_id)}"
        case events.CardMoved():
            return f"Moved the card of {named(event.from_id)} to {named(event.to_id)}"
        case events.ShootOutEntered():
            return f"Entered a shoot-out: {', '.join(event.shoot_out.order)}"
        case events.RankingChanged():
            return f"Changed the ranking to {', then '.join([event.ranking.by, *event.ranking.ties])}"
        case _:
            assert_never(event)
