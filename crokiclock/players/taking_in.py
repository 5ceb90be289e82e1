"""Joins a backup's roster to this one. Doing it again changes nothing more.

Both rosters know a person by the name in the journals. What this one says of someone stands, unless it has
nothing to say: the name was only typed in. Whatever would then move anybody's results is asked first.
"""

from collections.abc import Sequence
from dataclasses import replace

from crokiclock.players import changes
from crokiclock.players.roster import Player, PlayerId, Roster, identity
from crokiclock.questions import Answers, Question, require_answers


def take_in(
    ours: Roster, theirs: Roster, our_recorded: Sequence[str], their_recorded: Sequence[str], answers: Answers
) -> Roster:
    """The recorded names are all that are in each side's results. Raises Refusal."""
    taking_in = _TakingIn(ours, theirs, our_recorded, their_recorded, answers)
    taking_in.take_entries()
    taking_in.take_merges()
    taking_in.part_namesakes()
    require_answers(taking_in.questions, answers)
    return taking_in.roster()


class _TakingIn:
    def __init__(
        self,
        ours: Roster,
        theirs: Roster,
        our_recorded: Sequence[str],
        their_recorded: Sequence[str],
        answers: Answers,
    ) -> None:
        self.questions: list[Question] = []
        self._answers = answers
        self._ours = changes.with_names_pinned(ours, our_recorded)
        self._theirs = changes.with_names_pinned(theirs, their_recorded)
        self._played_here = {self._ours.player(name).id for name in our_recorded}
        self._recorded = (*our_recorded, *their_recorded)
        self._entries = _everybody_in(self._ours, our_recorded)
        self._their_entries = _everybody_in(self._theirs, their_recorded)
        self._untouched = {each.id for each in self._entries.values() if _is_untouched(each)}

    def take_entries(self) -> None:
        for player in self._their_entries.values():
            if player.id not in self._entries:
                self._entries[player.id] = player
            elif player.id in self._untouched and not player.merged_into and self._takes_rename(player):
                retired = player.retired and player.id not in self._played_here
                self._entries[player.id] = replace(player, retired=retired)

    def _takes_rename(self, player: Player) -> bool:
        """Someone with results here keeps their name, unless the backup has given it to another person."""
        name_here = self._entries[player.id].name
        if player.id not in self._played_here:
            return True
        namesake = self._theirs.named(name_here)
        if namesake is None or namesake.id == player.id or namesake.id in self._ours_stored:
            return False
        text = (
            f"In the backup, {name_here} has become {player.name}, and there is another {name_here}. "
            f"The results of {name_here} here will be {player.name}'s."
        )
        return self._ask(Question(f"rename {player.id.key}", text, yes=f"Rename to {player.name}"))

    @property
    def _ours_stored(self) -> set[PlayerId]:
        return {player.id for player in self._ours.stored}

    def take_merges(self) -> None:
        for player in self._their_entries.values():
            if player.merged_into and player.id in self._untouched:
                into = self._after_merges(PlayerId.of(player.merged_into))
                why = f"In the backup, {player.name} is merged into {into.name}."
                if into.id != player.id and (
                    player.id not in self._played_here or self._are_one(player, into, why)
                ):
                    self._entries[player.id] = replace(player, merged_into=into.recorded_as)

    def part_namesakes(self) -> None:
        """Two entries of one name become one person, or else the later gets a number. Guests always do."""
        has_results = {self._after_merges(PlayerId.of(name)).id for name in self._recorded}
        people = [player for player in self._entries.values() if not player.merged_into]
        taken = {identity(player.name) for player in people}
        by_name: dict[str, Player] = {}
        for player in sorted(people, key=lambda player: not player.guest and player.id not in has_results):
            first = by_name.setdefault(identity(player.name), player)
            if first is player:
                continue
            why = f"The backup has a {player.name} who may not be the {first.name} here."
            if not player.guest and (player.id not in has_results or self._are_one(player, first, why)):
                self._entries[player.id] = replace(player, merged_into=first.recorded_as)
            else:
                name = (
                    changes.free_guest_name(taken, 1)
                    if player.guest
                    else changes.numbered_if_taken(player.name, taken)
                )
                taken.add(identity(name))
                self._entries[player.id] = replace(player, name=name)

    def roster(self) -> Roster:
        """Someone who was on neither list is left off, unless there is now something to say of them."""
        listed = {player.id for player in (*self._ours.stored, *self._theirs.stored)}
        listed |= {PlayerId.of(player.merged_into) for player in self._entries.values()}
        entries = (each for each in self._entries.values() if each.id in listed or not _is_untouched(each))
        return self._ours.with_entries(*entries)

    def _are_one(self, player: Player, other: Player, why: str) -> bool:
        text = f"{why} Are they one person? If so, their results go together. If not, each keeps their own."
        return self._ask(
            Question(f"{player.id.key} is {other.id.key}", text, "Yes, one person", "No, two people")
        )

    def _ask(self, question: Question) -> bool:
        """One that is still open is taken as a yes, so that all which would follow are found too."""
        self.questions.append(question)
        return self._answers.get(question.key, True)

    def _after_merges(self, player_id: PlayerId) -> Player:
        player = self._entries.get(player_id) or Player(player_id.recorded_as, player_id.recorded_as)
        return self._after_merges(PlayerId.of(player.merged_into)) if player.merged_into else player


def _everybody_in(roster: Roster, recorded_names: Sequence[str]) -> dict[PlayerId, Player]:
    players = (*roster.stored, *roster.everyone, *roster.only_in_results(recorded_names))
    return {player.id: player for player in players}


def _is_untouched(player: Player) -> bool:
    return identity(player.name) == player.id.key and not player.merged_into and not player.retired
