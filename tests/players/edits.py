"""Changes of the roster as commands, with every question answered yes."""

from crokiclock.app.commands.players import ChangeRoster
from crokiclock.players import changes, newcomers
from crokiclock.players.roster import PlayerId


def adding(names):
    """But here nothing is asked, so a doubtful name is someone new."""

    def with_all(roster):
        for name in names:
            roster, _, _ = newcomers.add(roster, name, recorded_names=(), answers=None)
        return roster

    return ChangeRoster(with_all)


def renaming(recorded_as, name):
    return ChangeRoster(lambda roster: changes.rename(roster, roster.player(recorded_as), name, ()))


def merged(roster, player, into):
    return changes.merge(roster, player, into, (), 0, {changes.merge_question(player, into, 0).key: True})


def merging(recorded_as, into):
    return ChangeRoster(lambda roster: merged(roster, roster.player(recorded_as), roster.player(into)))


def unmerging(recorded_as):
    return ChangeRoster(lambda roster: changes.take_merge_back(roster, PlayerId.of(recorded_as)))
