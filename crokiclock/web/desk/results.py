"""A night's tables, places and brackets as JSON."""

from collections.abc import Sequence

from crokiclock.desk.snapshot import NightView
from crokiclock.tournament import brackets, places, tables, words
from crokiclock.tournament.brackets import Bracket, Meeting
from crokiclock.tournament.places import Places
from crokiclock.tournament.sheet import THIRD_PLACE
from crokiclock.tournament.standings import Table
from crokiclock.tournament.state import Tournament
from crokiclock.web.desk import shapes
from crokiclock.web.desk.shapes import Json


def results(night: NightView) -> Json:
    tournament = night.tournament
    earlier = [table for stage in tournament.stages[:-1] for table in tables.of_stage(tournament, stage)]
    every_table = [*earlier, *night.tables]
    divisions = places.overall(every_table, tournament.finished)
    # A club night's one table says it all.
    has_places = len(tournament.stages) > 1 or (tournament.finished and len(every_table) > 1)
    winners = [
        f"Winner of {division}: {name}" if division else f"Winner: {name}"
        for division, name in night.winners.items()
    ]
    heading = "\n".join([", ".join(filter(None, [shapes.title(night), shapes.date(night)])), *winners])
    return {
        "title": shapes.title(night),
        "date": shapes.date(night),
        "winners": night.winners,
        "tables": [_table(table, every_table) for table in night.tables],
        "earlier": [_table(table, every_table) for table in earlier],
        "brackets": [_bracket(tournament, each, every_table) for each in brackets.brackets(tournament)],
        "places": [_places(each) for each in divisions],
        "finished": tournament.finished,
        "absent": sorted(tournament.absent),
        "has_places": has_places,
        "chat": f"{heading}\n\n{words.for_chat(every_table)}",
        "places_chat": f"{heading}\n\n{words.places_for_chat(divisions)}",
    }


def _table(table: Table, among: Sequence[Table]) -> Json:
    return {
        "title": words.table_title(table, among),
        "stage": table.stage,
        "division": table.division,
        "by": table.ranking.by,
        "is_knock_out": table.is_knock_out,
        "rows": [shapes.standing(line, table) for line in table.standings],
    }


def _places(division: Places) -> Json:
    return {
        "title": words.places_title(division),
        "division": division.division,
        "rows": [
            {
                "rank": place.rank,
                "player": place.player,
                "games": place.games,
                "twenties": place.twenties,
                "remark": words.place_remark(place),
            }
            for place in division.places
        ],
        "twenties": [
            {"player": place.player, "twenties": place.twenties} for place in division.twenties_leaders
        ],
    }


def _bracket(tournament: Tournament, bracket: Bracket, among: Sequence[Table]) -> Json:
    rounds = [
        {"name": words.round_name(round_of), "meetings": list(map(_meeting, meetings))}
        for round_of, meetings in bracket.rounds.items()
    ]
    table = next(table for table in among if table.key == bracket.pool.key)
    third_place = bracket.third_place
    return {
        "title": words.table_title(table, among),
        "division": bracket.pool.division,
        "is_present": bracket.pool.stage == tournament.stage.name,
        "rounds": rounds,
        "third_place": third_place
        and {"name": words.round_name(THIRD_PLACE), "meetings": [_meeting(third_place)]},
    }


def _meeting(meeting: Meeting) -> Json:
    row = meeting.row
    if row is None:
        return {"a": meeting.a, "b": meeting.b}
    winner = row.winner and ("a" if row.winner == meeting.a else "b")
    return {
        "a": meeting.a,
        "b": meeting.b,
        "id": row.pairing.id,
        "board": row.pairing.board,
        "is_bye": row.pairing.is_bye,
        "card": shapes.card(row.card),
        "winner": winner,
    }
