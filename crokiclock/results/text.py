"""The list, the cards and the figures as lines for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from crokiclock.archive.evenings import evening_of, local_start
from crokiclock.archive.questions import StoredMatch
from crokiclock.engine.card import Round
from crokiclock.engine.result import GameResult, MatchResult
from crokiclock.engine.setup import MatchSetup
from crokiclock.engine.sides import A, B, Pair
from crokiclock.results import columns, handicaps
from crokiclock.results.figures import FiguresTable
from crokiclock.results.head_to_head import Rivalry
from crokiclock.results.terminal import CENTRE, RIGHT, Column, printable, table

NO_DATE = "date not synchronised"
NO_GAMES = "No game has been finished."
LEFT_OUT = "left out of the figures"
OVERRULED = "overruled at the desk, so not counted"
_LIST_COLUMNS = (
    Column("Match", RIGHT),
    Column("Began"),
    Column("Preset"),
    Column("a", RIGHT),
    Column("Score", CENTRE),
    Column("b"),
    Column(""),
)
_RIVALRY_COLUMNS = (
    Column("", RIGHT),
    Column("Wins", CENTRE),
    Column(""),
    Column("Draws", RIGHT),
    Column("Games", RIGHT),
)


def listing(matches: Iterable[StoredMatch]) -> Iterator[str]:
    if rows := [_list_row(match) for match in matches]:
        yield from table(_LIST_COLUMNS, rows)


def _list_row(match: StoredMatch) -> tuple[str, ...]:
    result, setup = match.result, match.result.setup
    began = local_start(result.origin).isoformat(" ", "minutes")
    return (
        str(match.number),
        began if result.origin.date_synced else f"{began}?",
        setup.preset,
        setup.side_name(A),
        _dashed(result.score),
        setup.side_name(B),
        ", ".join(_notes(result)),
    )


def _notes(result: MatchResult) -> Iterator[str]:
    """What the score alone doesn't say."""
    if result.status != "finished":
        yield result.status
    if result.left_out:
        yield LEFT_OUT
    if result.overruled:
        yield OVERRULED
    if result.from_card:
        yield "from a card"
    yield from handicaps.by_name(result.setup)
    if len(result.games) > 1:
        yield "games " + " ".join(_dashed(game.points) for game in result.games)
    if not result.origin.date_synced:
        yield f"{NO_DATE}, {evening_of(result.origin).title}"


def _dashed(pair: Pair[float] | None) -> str:
    """Such as 5-3 or 1.5-0.5, and nothing for what was not counted."""
    return "" if pair is None else f"{pair[A]:g}-{pair[B]:g}"


def card(match: StoredMatch) -> Iterator[str]:
    """The match must have been read with its rounds."""
    result, setup = match.result, match.result.setup
    began = f"{local_start(result.origin):%Y-%m-%d %H:%M}"
    if not result.origin.date_synced:
        began += f" ({NO_DATE})"
    yield f"Match {match.number}: {printable(setup.side_name(A))} v {printable(setup.side_name(B))}"
    preset, clock = printable(setup.preset), printable(setup.clock_name)
    yield f"{began}, {preset}, {setup.rules.scoring_mode}, clock {clock}"
    marks = [
        mark for mark, applies in ((LEFT_OUT, result.left_out), (OVERRULED, result.overruled)) if applies
    ]
    yield ", ".join([_verdict(result), *marks])
    for number, game in enumerate(result.games, 1):
        yield ""
        if len(result.games) > 1:
            yield f"Game {number}"
        yield from _game_table(setup, game)


def _verdict(result: MatchResult) -> str:
    """Such as "Bo won, 2-1 in games". A winner's score comes first."""
    score = result.score
    if result.outcome is None:
        words = result.status.title()
    elif (winner := result.outcome.side) is None:
        words = "Drawn"
    else:
        words = f"{printable(result.setup.side_name(winner))} won"
        score = (score[winner], score[winner.other])
    unit = " in games" if len(result.games) > 1 else ""
    return f"{words}, {_dashed(score)}{unit}"


def _game_table(setup: MatchSetup, game: GameResult) -> Iterator[str]:
    """Rows for any head start, each round and the total. A column with nothing in it is left out."""
    all_columns = (
        Column("Round"),
        Column("Hammer"),
        Column(setup.side_name(A), RIGHT),
        Column(setup.side_name(B), RIGHT),
        Column("Totals", CENTRE),
        Column("20s", CENTRE),
        Column(""),
    )
    rows = [_round_row(setup, number, scored) for number, scored in enumerate(game.rounds, 1)]
    if any(setup.head_start):
        rows.insert(0, ("Start", "", *map(str, setup.head_start), "", "", "head start"))
    rows.append(_total_row(game))
    used = [index for index in range(len(all_columns)) if any(row[index] for row in rows)]
    return table([all_columns[index] for index in used], [[row[index] for index in used] for row in rows])


def _round_row(setup: MatchSetup, number: int, scored: Round) -> tuple[str, ...]:
    score = scored.score
    hammer = "" if scored.starter is None else setup.side_name(scored.starter.other)
    note = ""
    if scored.corrected:
        note = "corrected"
    elif not scored.played:
        note = "not played"
    return str(number), hammer, *map(str, score.points), _dashed(score.totals), _dashed(score.twenties), note


def _total_row(game: GameResult) -> tuple[str, ...]:
    note = "" if game.finished else "not finished"
    return "Total", "", *map(str, game.points), "", _dashed(game.twenties), note


def standings(tables: Sequence[FiguresTable]) -> Iterator[str]:
    name_heading, *number_headings = columns.HEADINGS
    headings = [Column(name_heading), *(Column(heading, RIGHT) for heading in number_headings)]
    for each in tables:
        yield ""
        yield each.title
        yield from table(headings, [columns.cells(row) for row in each.rows])
    yield ""
    yield f"{columns.KEY} {columns.ranking_note(tables)}".rstrip() if tables else NO_GAMES


def head_to_head(rivalries: Sequence[Rivalry], player: str) -> Iterator[str]:
    """`player` is whose they are, or empty."""
    rows = [
        (each.names[A], _dashed(each.wins), each.names[B], str(each.draws), str(each.games))
        for each in rivalries
    ]
    yield ""
    if rows:
        yield from table(_RIVALRY_COLUMNS, rows)
    elif player:
        yield f"Nobody called {printable(player)} has finished a game; `crokiclock stats` lists who has."
    else:
        yield NO_GAMES
