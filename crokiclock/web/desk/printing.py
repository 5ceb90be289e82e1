"""What the organiser prints."""

from crokiclock.desk.snapshot import NightView
from crokiclock.tournament import rounds, views, words
from crokiclock.tournament.events import Pool
from crokiclock.tournament.state import Tournament
from crokiclock.web.desk import shapes
from crokiclock.web.desk.organiser import OrganiserHandler
from crokiclock.web.desk.shapes import Json

MAX_PRINTED_PAIRINGS = 2000
MAX_GAMES_ON_A_CARD = 60  # two pages


class ToPrint(OrganiserHandler):
    """The pairings from the present game on, or with `?players` each entrant's whole stage."""

    async def get(self) -> None:
        night = self.night()
        make = _players if "players" in self.request.query_arguments else _games
        heading = {"title": shapes.title(night), "date": shapes.date(night)}
        self.write(await self.on_desk(lambda: heading | make(night)))


def _games(night: NightView) -> Json:
    tournament = night.tournament
    coming = [game for game in views.games(tournament) if game >= tournament.game]
    board_count = max(tournament.schedule.by_board, default=1)
    games = [
        {
            "game_name": words.game_name(tournament, tournament.stage.name, game),
            "boards": [shapes.fixture(tournament, each) for each in views.boards(tournament, game)],
            "sitting_out": views.sitting_out(tournament, game),
        }
        for game in coming[: MAX_PRINTED_PAIRINGS // board_count]
    ]
    return {"board_count": board_count, "games": games, "games_left_off": len(coming) - len(games)}


def _players(night: NightView) -> Json:
    tournament = night.tournament
    cards = []
    for pool in tournament.stage.pools:
        undrawn = rounds.rounds_left(tournament, pool)
        present = sorted(set(pool.entrants) - tournament.absent, key=str.casefold)
        cards += [_card(tournament, pool, name, undrawn) for name in present]
    return {"cards": cards}


def _card(tournament: Tournament, pool: Pool, name: str, undrawn_rounds: int) -> Json:
    own = [pairing for pairing in tournament.schedule.by_entrant.get(name, []) if pairing.stage == pool.stage]
    return {
        "player": name,
        "where": words.whereabouts(pool),
        "games": [
            shapes.played(tournament, views.fixture(tournament, each)) for each in own[:MAX_GAMES_ON_A_CARD]
        ],
        "games_left_off": len(own[MAX_GAMES_ON_A_CARD:]),
        "undrawn_rounds": undrawn_rounds,
    }
