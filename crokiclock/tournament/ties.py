"""The ties that a shoot-out could settle."""

from typing import NamedTuple

from crokiclock.tournament import cut_checks, cuts, places, tables
from crokiclock.tournament.places import Rank
from crokiclock.tournament.state import Tournament


class Tie(NamedTuple):
    stage: str
    names: Rank


def unsettled(tournament: Tournament) -> list[Tie]:
    """Those at cuts that have been made, those that a cut could meet, and those for a place."""
    every_table = tables.of_tournament(tournament)
    found = []
    for cut in cut_checks.wrong_cuts(tournament, every_table):
        came_from = cuts.pools_of(cut.review.bands)
        found += [Tie(came_from[tied[0]].stage, tied) for tied in cut.review.ties]
    for division in tournament.divisions:
        for band in places.stack_of(table for table in every_table if table.division == division):
            stage = band.tables[0].stage
            if not band.tables[0].is_knock_out:
                shared = [rank for rank in band.ranks if len(rank) > 1]
                found += [Tie(stage, tied) for tied in cuts.seeds([band], tournament.absent).ties + shared]
    for table in tables.of_stage(tournament):
        shared = [tuple(line.player for line in rank) for rank in table.ranks() if len(rank) > 1]
        found += [Tie(table.stage, tied) for tied in shared if not table.is_knock_out]
    return list({(tie.stage, frozenset(tie.names)): tie for tie in found}.values())
