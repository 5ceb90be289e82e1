"""Pairings and standings in words, the same on a page, in a terminal and in a chat."""

from collections.abc import Sequence

from crokiclock.tournament.entrants import lineup_name
from crokiclock.tournament.events import Pool
from crokiclock.tournament.places import Place, Places
from crokiclock.tournament.sheet import FINAL, SEMI_FINAL, THIRD_PLACE, Pairing
from crokiclock.tournament.standings import Standing, Table
from crokiclock.tournament.state import Tournament

ROUND_NAMES = {FINAL: "final", THIRD_PLACE: "third place", SEMI_FINAL: "semi-final", 8: "quarter-final"}
_TIES = {
    "twenties": "tie broken on 20s",
    "head-to-head": "tie broken head-to-head",
    "shoot-out": "tie broken by shoot-out",
    "shared": "tied",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def round_name(round_of: int) -> str:
    return ROUND_NAMES.get(round_of, f"last {round_of}")


def listed(names: Sequence[str]) -> str:
    """As in `Ann, Bo and Cy`."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def game_number(tournament: Tournament, stage: str, game: int) -> int:
    """People count a stage's games from 1, though the slots run on through the day."""
    if stage == tournament.stages[0].name:
        return game
    return max(1, game - tournament.schedule.first_games.get(stage, game) + 1)


def game_name(tournament: Tournament, stage: str, game: int) -> str:
    """As in `game 5`, or once there are several stages `game 5 of Afternoon`."""
    name = f"game {game_number(tournament, stage, game)}"
    if len(tournament.stages) == 1:
        return name
    return f"{name} of stage {stage}" if stage.isdigit() else f"{name} of {stage}"


def pairing_name(tournament: Tournament, pairing: Pairing) -> str:
    game = game_name(tournament, pairing.stage, pairing.game)
    return f"{lineup_name(pairing.a)} v {lineup_name(pairing.b)} in {game}"


def stage_title(stage: str) -> str:
    return f"Stage {stage}" if stage.isdigit() else stage


def pool_title(pool: str) -> str:
    return f"Pool {pool}" if 0 < len(pool) <= 2 else pool


def whereabouts(pool: Pool) -> str:
    """As in `Competitive, Afternoon, Pool A`. Empty on a club night."""
    stage = "" if pool.stage == "1" else stage_title(pool.stage)
    is_a_grade = pool.name and pool.plan.pairing == "knock-out"
    return ", ".join(
        filter(None, [pool.division, stage, f"Grade {pool.name}" if is_a_grade else pool_title(pool.name)])
    )


def table_title(table: Table, among: Sequence[Table], with_pool: bool = True) -> str:
    """As in `Competitive, Stage 2, Pool A`. The stage is named only among tables of several stages."""
    parts = [table.division]
    if any(other.stage != table.stage for other in among):
        parts.append(stage_title(table.stage))
    if table.is_knock_out:
        parts.append(f"Knock-out {table.pool}".strip())
    elif with_pool:
        parts.append(pool_title(table.pool))
    return ", ".join(filter(None, parts)) or "Standings"


def remark(standing: Standing, table: Table) -> str:
    """What the figures don't show: how a tie was broken, and any forfeits and byes."""
    parts = []
    if table.is_knock_out:
        parts.append(_how_far(standing, table))
    elif standing.tie and standing.games:
        parts.append(_TIES[standing.tie])
    if standing.forfeits:
        parts.append(f"{counted(standing.forfeits, 'game')} forfeited")
    if standing.walkovers:
        parts.append(f"{counted(standing.walkovers, 'win')} by forfeit")
    if standing.byes:
        parts.append(counted(standing.byes, "bye"))
    return ", ".join(parts)


def _how_far(standing: Standing, table: Table) -> str:
    if standing.out_in_round_of == THIRD_PLACE:
        return "won the game for third"
    third_is_won = any(other.out_in_round_of == THIRD_PLACE for other in table.standings)
    if standing.out_in_round_of == SEMI_FINAL and third_is_won:
        return "lost the game for third"
    if standing.out_in_round_of:
        return f"lost in the {round_name(standing.out_in_round_of)}"
    return "won the final" if table.final_is_won and not standing.tie else "still in"


def places_title(places: Places) -> str:
    title = "Final places" if places.is_final else "Places so far"
    return f"{places.division}: {title.lower()}" if places.division else title


def place_remark(place: Place) -> str:
    """Where the place was won, as in `Playoffs, grade A, lost in the final`."""
    table = place.table
    parts = ["" if table.stage == "1" else stage_title(table.stage)]
    if table.is_knock_out:
        parts += [table.pool and f"grade {table.pool}", _how_far(place.standing, table)]
    elif table.graded:
        parts.append(pool_title(table.pool))
    return ", ".join(filter(None, parts))


def twenties_line(places: Places) -> str:
    """Empty where none were counted."""
    leaders = ", ".join(f"{place.player} {place.twenties}" for place in places.twenties_leaders)
    return f"Most 20s: {leaders}" if leaders else ""


def places_for_chat(divisions: Sequence[Places]) -> str:
    blocks = []
    for places in divisions:
        lines = [f"{place.rank}. {place.player}" for place in places.places]
        blocks.append("\n".join(filter(None, [places_title(places), *lines, twenties_line(places)])))
    return "\n\n".join(blocks)


def for_chat(tables: Sequence[Table]) -> str:
    """Plain lines that need no columns, since a chat's letters differ in width."""
    blocks = []
    for table in tables:
        lines = [_chat_line(standing, table) for standing in table.standings]
        blocks.append("\n".join([table_title(table, tables), *lines]))
    return "\n\n".join(blocks)


def _chat_line(standing: Standing, table: Table) -> str:
    line = f"{standing.rank}. {standing.player}"
    if not table.is_knock_out:
        line += ": "
        if table.ranking.by == "average":
            line += f"{standing.average:.2f} a game, "
        line += f"{counted(standing.points, 'point')} in {counted(standing.games, 'game')}"
        if any(other.twenties for other in table.standings):
            line += f", {standing.twenties} × 20"
    note = remark(standing, table)
    return f"{line} ({note})" if note else line
