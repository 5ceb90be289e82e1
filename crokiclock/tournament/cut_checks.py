"""Holds who went through against the cards as they now stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crokiclock.tournament import cuts, tables
from crokiclock.tournament.events import Pool, Stage
from crokiclock.tournament.places import Band, Rank
from crokiclock.tournament.sheet import THIRD_PLACE, Pairing
from crokiclock.tournament.standings import Table
from crokiclock.tournament.state import Tournament
from crokiclock.tournament.words import listed, round_name, table_title


@dataclass(frozen=True)
class WrongCut:
    """A cut between two stages that the cards no longer bear out."""

    stage: Stage
    review: cuts.Review
    changes: list[tuple[Band, list[str]]]  # each band that is wrong, and who should be in it


@dataclass(frozen=True)
class WrongGame:
    """A knock-out game with someone in it who should not be."""

    pool: Pool
    pairing: Pairing
    instead: dict[str, str | None]  # by who is wrongly there; None if nobody won their game


@dataclass(frozen=True)
class Finding:
    text: str
    tied: Rank = ()  # who need a shoot-out
    can_draw_again: bool = False


def findings(tournament: Tournament) -> list[Finding]:
    every_table = tables.of_tournament(tournament)
    found = [
        each
        for cut in wrong_cuts(tournament, every_table)
        for each in _about_cut(tournament, cut, every_table)
    ]
    return found + [_about_game(tournament, game) for game in wrong_games(tournament)]


def wrong_cuts(tournament: Tournament, every_table: Sequence[Table]) -> Iterator[WrongCut]:
    stages_so_far = {tournament.stages[0].name}
    for stage in tournament.stages[1:]:
        stages_so_far.add(stage.name)
        for division in stage.divisions:
            own = [each for each in every_table if each.division == division and each.stage in stages_so_far]
            for review in cuts.reviews(stage, own, tournament.absent):
                pairs = zip(review.drawn, review.due, strict=True)
                changes = [(band, due) for band, due in pairs if not band.entrants.issuperset(due)]
                if changes or review.ties:
                    yield WrongCut(stage, review, changes)


def wrong_games(tournament: Tournament) -> Iterator[WrongGame]:
    for pool in tournament.pools.values():
        if pool.plan.pairing == "knock-out":
            yield from _wrong_games_in(tournament, pool)


def _wrong_games_in(tournament: Tournament, pool: Pool) -> Iterator[WrongGame]:
    rows = [tournament.row(pairing) for pairing in tournament.pairings_in(pool)]
    by_round = {(row.pairing.round_of, name): row for row in rows for name in row.pairing.entrants}
    for row in rows:
        round_of = row.pairing.round_of or 0
        is_for_third = round_of == THIRD_PLACE
        instead: dict[str, str | None] = {}
        for name in row.pairing.entrants:
            before = by_round.get((round_of + 1 if is_for_third else 2 * round_of, name))
            if before and before.is_decided:
                due = before.losers if is_for_third else before.winner or ()
                if name not in due:
                    instead[name] = next(iter(due), None)
        if instead:
            yield WrongGame(pool, row.pairing, instead)


def pools_in(tournament: Tournament, band: Band) -> list[Pool]:
    return [tournament.pools[table.key] for table in band.tables]


def can_cut_again(tournament: Tournament, cut: WrongCut) -> bool:
    pools = [pool for band, _ in cut.changes for pool in pools_in(tournament, band)]
    pairings = (pairing for pool in pools for pairing in tournament.pairings_in(pool))
    return (
        bool(pools) and _is_open(tournament, cut.stage.name) and not any(map(tournament.is_touched, pairings))
    )


def can_seat_again(tournament: Tournament, game: WrongGame) -> bool:
    is_played = tournament.is_touched(game.pairing)
    return _is_open(tournament, game.pool.stage) and all(game.instead.values()) and not is_played


def _is_open(tournament: Tournament, stage: str) -> bool:
    return stage == tournament.stage.name and not tournament.finished


def _about_cut(tournament: Tournament, cut: WrongCut, among: Sequence[Table]) -> Iterator[Finding]:
    checked = {name for band in cut.review.bands for name in band.entrants}.difference(cut.stage.excused)
    sentences = []
    for band, due in cut.changes:
        wrong = [name for rank in band.ranks for name in rank if name in checked and name not in due]
        right = [name for name in due if name not in band.entrants]
        where = table_title(band.tables[0], among, with_pool=len(band.tables) == 1)
        sentences.append(f"{listed(wrong)} went through to {where}, but the cards now say {listed(right)}.")
    if sentences:
        yield Finding(" ".join(sentences), can_draw_again=can_cut_again(tournament, cut))
    for tied in cut.review.ties:
        yield Finding(f"{listed(tied)} are now tied at a cut that has been made.", tied=tied)


def _about_game(tournament: Tournament, game: WrongGame) -> Finding:
    round_of = game.pairing.round_of or 0
    where = "game for third" if round_of == THIRD_PLACE else round_name(round_of)
    right = listed([name or "nobody" for name in game.instead.values()])
    text = f"{listed(list(game.instead))} went through to the {where}, but the cards now say {right}."
    return Finding(text, can_draw_again=can_seat_again(tournament, game))
