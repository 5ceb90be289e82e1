"""The rule that gives each game one result.

- Of several copies of a match or a night, the newest speaks.
- A tournament's game counts as the desk's card has it. A bye, a forfeit or a cleared card is no game.
- A box's match that agrees with the card stands for it, and so adds its rounds and times.
- Any other match for that pairing is kept, and marked as overruled.
- Where the desk has said nothing yet, the box's match stands.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from crokiclock.archive.reading import MatchCopy, NightCopy, Reading, RulingsCopy
from crokiclock.archive.sources import Source
from crokiclock.archive.verdicts import Verdict, verdicts_of_night, verdicts_of_rulings
from crokiclock.engine.names import identity
from crokiclock.engine.result import GameResult, MatchResult, Sums
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import Outcome, Side, as_players, change_ends
from crokiclock.tournament.cards import Card


class Settled(NamedTuple):
    """One line of the history. Names and dates are as they were recorded."""

    source: Source
    result: MatchResult
    names_from: int  # the data folder whose roster knows these names
    pairing_id: int | None = None  # of a tournament that has said something of it
    is_spare: bool = False  # an older copy of a match, which is in no list


def newest_night(readings: Sequence[Reading]) -> NightCopy | None:
    nights = [each for each in readings if isinstance(each, NightCopy)]
    return max(nights, key=lambda night: (night.line_count, -night.source.folder), default=None)


def settle(readings: Sequence[Reading]) -> Iterator[Settled]:
    """The files must all have one subject."""
    matches: dict[str, MatchCopy] = {}
    for copy in _newest_first([each for each in readings if isinstance(each, MatchCopy)]):
        if matches.setdefault(copy.result.origin.id, copy) is not copy:
            yield _as_played(copy)._replace(is_spare=True)
    in_order = sorted(matches.values(), key=lambda match: match.source.number)

    if night := newest_night(readings):
        verdicts = verdicts_of_night(night)
    else:
        verdicts = verdicts_of_rulings([each for each in readings if isinstance(each, RulingsCopy)], in_order)

    by_pairing: dict[int | None, list[MatchCopy]] = defaultdict(list)
    for match in in_order:
        by_pairing[_pairing_of(match, verdicts)].append(match)
    for verdict in verdicts:
        its_matches = {match.source: match for match in by_pairing.pop(verdict.pairing_id, [])}
        for game in _settle_pairing(verdict, list(its_matches.values())):
            played = its_matches.get(game.source)
            yield _with_players_as_drawn(game, played, verdict) if played else game
    yield from map(_as_played, by_pairing.pop(None, []))
    for unheard_of in by_pairing.values():
        yield from _last_one_stands(unheard_of)


def _newest_first(copies: list[MatchCopy]) -> list[MatchCopy]:
    return sorted(copies, key=lambda copy: (-copy.action_count, copy.source.number))


def _pairing_of(match: MatchCopy, verdicts: Sequence[Verdict]) -> int | None:
    """A card may have been moved to another pairing. A night begun again from a sheet has new pairings."""
    if match.start is None or match.start.booking is None:
        return None
    booking, people = match.start.booking, _people(match.start.setup)
    for verdict in verdicts:
        if match.result.origin.id in verdict.claims:
            return verdict.pairing_id
    alike = [each for each in verdicts if each.game == booking.game and _people(each.setup) == people]
    return next((each.pairing_id for each in alike if not each.is_void), booking.pairing_id)


def _settle_pairing(verdict: Verdict, matches: list[MatchCopy]) -> Iterator[Settled]:
    standing = [match for match in matches if not _was_struck(match, verdict)]
    yield from (_overruled(match) for match in matches if _was_struck(match, verdict))
    if card := verdict.played_card:
        agreeing = next((match for match in standing if _agrees(match, verdict, card)), None)
        yield _in_place_of_card(agreeing, verdict, card) if agreeing else _card_alone(verdict, card, matches)
        yield from (_overruled(match) for match in standing if match is not agreeing)
    elif verdict.card or verdict.is_void:
        yield from map(_overruled, standing)
    else:
        yield from _last_one_stands(standing)


def _was_struck(match: MatchCopy, verdict: Verdict) -> bool:
    claim = verdict.claims.get(match.result.origin.id)
    return claim is not None and claim.status == "struck"


def _last_one_stands(matches: list[MatchCopy]) -> Iterator[Settled]:
    """A box is offered a pairing again only if the desk has no card for it."""
    last = next((match for match in reversed(matches) if match.result.counted_games), None)
    return (_as_played(match) if match is last else _overruled(match) for match in matches)


def _agrees(match: MatchCopy, verdict: Verdict, card: Card) -> bool:
    """A match of several games sends their sum. A card that gives no 20s does not dispute the box's."""
    result = match.result
    if result.outcome is None or result.left_out:
        return False
    card = _as_the_match_sits(card, match, verdict)
    points = tuple(sum(game.points[side] for game in result.games) for side in Side)
    has_twenties = card.a_twenties is not None or card.b_twenties is not None
    twenties_differ = has_twenties and (card.a_twenties or 0, card.b_twenties or 0) != result.sums.twenties
    winners_differ = len(result.games) > 1 and _outcome_of(card) is not result.outcome
    return points == (card.a_points, card.b_points) and not twenties_differ and not winners_differ


def _as_the_match_sits(card: Card, match: MatchCopy, verdict: Verdict) -> Card:
    """Players who sat the other way round may have put that right by correcting the names on the box."""
    assert match.start
    names_were_exchanged = match.result.setup.has_sides_exchanged_from(match.start.setup)
    return card.turned() if _began_turned(match, verdict) != names_were_exchanged else card


def _began_turned(match: MatchCopy, verdict: Verdict) -> bool:
    assert match.start
    claim = verdict.claims.get(match.result.origin.id)
    return claim.turned if claim else match.start.setup.has_sides_exchanged_from(verdict.setup)


def _in_place_of_card(match: MatchCopy, verdict: Verdict, card: Card) -> Settled:
    outcome = _outcome_of(_as_the_match_sits(card, match, verdict))
    return _as_played(match)._replace(result=match.result._replace(outcome=outcome))


def _with_players_as_drawn(game: Settled, match: MatchCopy, verdict: Verdict) -> Settled:
    """The desk knows who they are better than a box does. A substitute who was named on the box stays."""
    assert match.start
    drawn = change_ends(verdict.setup.players) if _began_turned(match, verdict) else verdict.setup.players
    drawn_names = {began: name for began, name in zip(match.start.setup.players, drawn, strict=True) if began}
    players = as_players(drawn_names.get(name) or name for name in game.result.setup.players)
    result = game.result._replace(setup=replace(game.result.setup, players=players))
    return Settled(match.source, result, verdict.source.folder, verdict.pairing_id)


def _card_alone(verdict: Verdict, card: Card, held: list[MatchCopy]) -> Settled:
    """A box's card has its match's id, so that it is the same game in that box's exports."""
    held_ids = {match.result.origin.id for match in held}
    elsewhere = (
        match_id
        for match_id, claim in verdict.claims.items()
        if claim.card and claim.status != "struck" and match_id not in held_ids
    )
    origin = replace(verdict.origin, id=next(elsewhere, verdict.origin.id))
    has_twenties = card.a_twenties is not None or card.b_twenties is not None
    twenties = (card.a_twenties or 0, card.b_twenties or 0) if has_twenties else None
    game = GameResult((card.a_points, card.b_points), finished=True, twenties=twenties)
    result = MatchResult(
        origin, verdict.setup, "finished", _outcome_of(card), (game,), Sums(), from_card=True
    )
    return Settled(verdict.source, result, verdict.source.folder, verdict.pairing_id)


def _as_played(match: MatchCopy) -> Settled:
    return Settled(match.source, match.result, match.source.folder)


def _overruled(match: MatchCopy) -> Settled:
    """A match that has nothing to count needs no mark."""
    result = match.result._replace(overruled=bool(match.result.counted_games))
    return Settled(match.source, result, match.source.folder)


def _outcome_of(card: Card) -> Outcome:
    return Outcome(card.won_by or "draw")


def _people(setup: MatchSetup) -> set[str]:
    return {identity(name) for name in setup.players if name}
