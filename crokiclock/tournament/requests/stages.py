"""Drawing a next stage from the places so far, and drawing it again when a correction changes those."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from crokiclock import Refusal
from crokiclock.tournament import cut_checks, cuts, drawing, events, places, tables
from crokiclock.tournament.cards import Query
from crokiclock.tournament.cut_checks import WrongCut, WrongGame
from crokiclock.tournament.cuts import Cut
from crokiclock.tournament.draws.pools import level_pools
from crokiclock.tournament.entrants import checked_label, label_key
from crokiclock.tournament.events import Event, Pool, Stage
from crokiclock.tournament.limits import MAX_STAGES
from crokiclock.tournament.places import Band, Rank
from crokiclock.tournament.requests.checks import check_not_finished
from crokiclock.tournament.requests.progress import never_called, query_loose_ends
from crokiclock.tournament.standings import Table
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import listed


def next_stage(
    tournament: Tournament, wanted: Sequence[Cut], name: str = "", anyway: bool = False
) -> list[Event]:
    """Fills a stage with those who are still here, from zero. A division or grade with no cut sits it out."""
    check_not_finished(tournament)
    if len(tournament.stages) == MAX_STAGES:
        raise Refusal(f"a tournament has at most {MAX_STAGES} stages; finish this one and begin another")
    _check_cuts(tournament, wanted)
    name = _stage_name(tournament, name)
    every_table = tables.of_tournament(tournament)
    pools: list[Pool] = []
    ties: list[Rank] = []
    origins: dict[str, Table] = {}
    for cut in _in_order(tournament, wanted):
        bands = _bands_for(cut, [table for table in every_table if table.division == cut.division])
        seeds = cuts.seeds(bands, tournament.absent)
        origins |= cuts.pools_of(bands)
        _check_sides(tournament, cut, bands)
        filled = drawing.new_pools(name, cut.division, seeds.names[: cut.plan.top], cut.plan, cut.graded)
        grades = {
            each: index if cut.graded else 0 for index, pool in enumerate(filled) for each in pool.entrants
        }
        ties += seeds.ties_at(grades)
        pools += filled if cut.grade is None else [replace(filled[0], name=cut.grade, graded=True)]
    stage = Stage(name, tuple(pools), known_ties=tuple(ties))
    unplayed = never_called(tournament)
    drawing.check_size(stage, len(tournament.pairings) - len(unplayed))
    standing_games = [pairing.game for pairing in tournament.pairings.values() if pairing.id not in unplayed]
    game = max([tournament.game, *standing_games]) + 1
    draft = drawing.Draft(tournament.next_id)
    draft.dropped += sorted(unplayed)
    drawing.draw_stage(draft, stage, game, {each: table.key for each, table in origins.items()})
    if not anyway:
        _query(tournament, ties)
    return [events.StageBegun(stage, game, draft.finished())]


def _check_cuts(tournament: Tournament, wanted: Sequence[Cut]) -> None:
    if not wanted:
        raise Refusal("nobody would play in that stage; choose who goes on")
    for cut in wanted:
        cut.plan.check()
        if cut.division not in tournament.divisions:
            raise Refusal(f"there is no division {cut.division[:40]!r}; pick one of this event's")
        if cut.grade is not None and cut.plan.pools > 1:
            raise Refusal("a grade's playoff has no pools; ask for one")
        grades = [other.grade for other in wanted if other.division == cut.division]
        if len(grades) > 1 and (cut.grade is None or grades.count(cut.grade) > 1):
            raise Refusal("some would go on twice; ask for one draw for a division, or one for each grade")


def _in_order(tournament: Tournament, wanted: Sequence[Cut]) -> list[Cut]:
    divisions = tournament.divisions
    return sorted(wanted, key=lambda cut: (divisions.index(cut.division), len(cut.grade or ""), cut.grade))


def _stage_name(tournament: Tournament, asked_for: str) -> str:
    taken = {label_key(stage.name) for stage in tournament.stages}
    name = checked_label(asked_for, "stage")
    if label_key(name) in taken:
        raise Refusal(f"there is a stage called {name} already; give this one another name")
    return name or next(str(number) for number in count(len(taken) + 1) if str(number) not in taken)


def _bands_for(cut: Cut, division_tables: Sequence[Table]) -> list[Band]:
    stack = places.stack_of(division_tables)
    if cut.grade is None:
        return [band for band in stack if band.tables[0].stage == division_tables[-1].stage]
    bands = [band for band in stack if band.grade == cut.grade]
    if not bands or not cut.grade:
        raise Refusal(f"there is no grade {cut.grade[:40]!r}; pick one of the graded pools")
    return bands


def _check_sides(tournament: Tournament, cut: Cut, bands: Sequence[Band]) -> None:
    had_partners = tournament.pools[bands[0].tables[0].key].plan.pairing == "partners"
    if had_partners and cut.plan.pairing != "partners" and cut.plan.rules.format == "doubles":
        raise Refusal("without changing partners, each would play alone; choose a game of singles")


def _query(tournament: Tournament, ties: Sequence[Rank]) -> None:
    """Everything is asked at once, since `anyway` answers it all."""
    doubts = []
    try:
        query_loose_ends(tournament)
    except Query as query:
        doubts.append(str(query))
    doubts += [
        f"{listed(tied)} are tied for a place in the next stage;"
        f" enter a shoot-out under Standings, or go on anyway with {tied[0]} ahead"
        for tied in ties
    ]
    if doubts:
        raise Query("\n".join(doubts))


def draw_again(tournament: Tournament, anyway: bool = False) -> list[Event]:
    """Puts those whom the cards now name into every pool, or else every game, that has not been played."""
    check_not_finished(tournament)
    wrong_cuts = list(cut_checks.wrong_cuts(tournament, tables.of_tournament(tournament)))
    wrong_games = list(cut_checks.wrong_games(tournament))
    if to_cut := [cut for cut in wrong_cuts if cut_checks.can_cut_again(tournament, cut)]:
        ties = [tied for cut in to_cut for tied in cut.review.ties]
        if ties and not anyway:
            raise Query(
                "\n".join(f"{listed(tied)} are tied; enter a shoot-out, or go on anyway" for tied in ties)
            )
        return [_cut_again(tournament, to_cut, ties)]
    if to_seat := [game for game in wrong_games if cut_checks.can_seat_again(tournament, game)]:
        return [_seat_again(tournament, to_seat)]
    if wrong_games or any(cut.changes for cut in wrong_cuts):
        raise Refusal("those games have been played; clear their cards first, or let the draw stand")
    return []


def _cut_again(tournament: Tournament, wrong: Sequence[WrongCut], ties: Sequence[Rank]) -> Event:
    refilled = {
        pool.key: pool
        for cut in wrong
        for band, due in cut.changes
        for pool in _refilled(tournament, cut, band, due)
    }
    origins = {name: table.key for cut in wrong for name, table in cuts.pools_of(cut.review.bands).items()}
    others = [pairing for pairing in tournament.stage_pairings() if pairing.pool_key not in refilled]
    others_are_playing = tournament.game_is_under_way() and any(
        each.game == tournament.game for each in others
    )
    game = tournament.game + 1 if others_are_playing else tournament.game
    draft = drawing.Draft(tournament.next_id, tournament.absent)
    busy = [pairing for pairing in others if pairing.game >= game]
    for pool in refilled.values():
        draft.dropped += [pairing.id for pairing in tournament.pairings_in(pool)]
        taken = {pairing.board for pairing in draft.added}
        boards = [board for board in drawing.usable_boards(tournament, pool) if board not in taken]
        first_game = game if boards else max([game, *(each.game + 1 for each in busy + draft.added)])
        drawing.draw_pool(
            draft, pool, first_game, (boards or drawing.all_boards(pool))[: pool.boards_wanted], origins
        )
    stage = tournament.stage
    pools = tuple(refilled.get(pool.key, pool) for pool in stage.pools)
    return events.DrawnAgain(
        replace(stage, pools=pools, known_ties=(*stage.known_ties, *ties)), draft.finished()
    )


def _refilled(tournament: Tournament, cut: WrongCut, band: Band, due: Sequence[str]) -> list[Pool]:
    """Whoever joined the stage late stays in it."""
    pools = cut_checks.pools_in(tournament, band)
    came_through = {name for source in cut.review.bands for name in source.entrants}.difference(
        cut.stage.excused
    )
    latecomers = [name for pool in pools for name in pool.entrants if name not in came_through]
    dealt = level_pools([*due, *latecomers], len(pools))
    return [replace(pool, entrants=tuple(names)) for pool, names in zip(pools, dealt, strict=True)]


def _seat_again(tournament: Tournament, wrong: Sequence[WrongGame]) -> Event:
    """The whole knock-out is laid out anew, so that a new game has the old one's place in the bracket."""
    by_id = {game.pairing.id: game for game in wrong}
    draft = drawing.Draft(tournament.next_id, tournament.absent)
    for pool in dict.fromkeys(game.pool for game in wrong):
        for pairing in tournament.pairings_in(pool):
            draft.dropped.append(pairing.id)
            if game := by_id.get(pairing.id):
                names = [game.instead.get(name) or name for name in pairing.entrants]
                draft.add_knock_out_game(pool, pairing.game, pairing.board, names, pairing.round_of)
            else:
                draft.added.append(pairing)
    return events.DrawnAgain(tournament.stage, draft.finished())
