"""Renaming, merging and retiring players with the knob."""

from collections.abc import Callable, Sequence
from functools import partial

from crokiclock import Refusal
from crokiclock.app.commands.players import ChangeRoster
from crokiclock.app.session import Session
from crokiclock.players import changes
from crokiclock.players.roster import Player, Roster
from crokiclock.questions import Answers
from crokiclock.ui import words
from crokiclock.ui.menus.asking import STILL_COUNTING, QuestionPage, in_full_if_refused
from crokiclock.ui.menus.picker import one_of
from crokiclock.ui.menus.speller import Speller
from crokiclock.ui.menus.waiting import OnceCounted
from crokiclock.ui.pages import Back, Item, Menu, Move, Open, Page, Replace, Text, attempt, opens, question

TITLE = "Edit players"
Change = Callable[[Roster, Sequence[str]], Roster]  # is also given the names in stored results


def edit_players(session: Session) -> Page:
    """It waits for the count, which finds the names that only old results hold."""
    return OnceCounted(TITLE, partial(_recorded_names, session), partial(_choose_player, session))


def _recorded_names(session: Session) -> list[str] | None:
    return session.scorebook.recorded_names(session.roster)


def _choose_player(session: Session, recorded_names: Sequence[str]) -> Page:
    everyone = [*session.roster.everyone, *session.roster.only_in_results(recorded_names)]
    if not everyone:
        return Text(TITLE, "Nobody is listed yet. Choose a side, and then New player.")

    def edit(recorded_as: str) -> Move:
        return Replace(_player_menu(session, session.roster.player(recorded_as), everyone))

    return one_of(TITLE, everyone, edit, partial(_remark, session))


def _remark(session: Session, player: Player) -> str:
    if player.retired:
        return "retired"
    return "" if session.roster.named(player.name) else "in results"


def _player_menu(session: Session, player: Player, everyone: list[Player]) -> Page:
    """It takes the list's place, and closes when something has been done."""
    name = words.name(player.name)

    def item(id: str, label: str, change: Callable[[Roster], Roster], notice: str) -> Item:
        choose = partial(attempt, session, ChangeRoster(change), Back(notice))
        return Item(id, label, partial(in_full_if_refused, TITLE, choose))

    def retire(roster: Roster) -> Roster:
        return changes.set_retired(roster, roster.with_id(player.id), not player.retired)

    items = [
        opens("rename", "Give a name" if player.guest else "Rename", partial(_rename, session, player)),
        opens("merge", "Merge into another", partial(_choose_other, session, player, everyone)),
        item("bring-back", "Bring back", retire, f"{name} is back")
        if player.retired
        else item("retire", "Retire", retire, f"{name} has retired"),
    ]
    for merged in session.roster.merged_into(player):
        take_back = partial(changes.take_merge_back, player_id=merged.id)
        label = f"Unmerge {words.name(merged.name)}"
        items.append(item(f"unmerge {merged.name}", label, take_back, "The merge is taken back"))
    return Menu(name, lambda: items)


def _change(session: Session, change: Change) -> None:
    """A result may have come in since the menu was opened, with a name that is on no list."""
    recorded_names = _recorded_names(session)
    if recorded_names is None:
        raise Refusal(STILL_COUNTING)
    session.run(ChangeRoster(lambda roster: change(roster, recorded_names)))


def _rename(session: Session, player: Player) -> Page:
    def finish(name: str) -> Move:
        try:
            _change(session, lambda roster, old: changes.rename(roster, roster.with_id(player.id), name, old))
        except changes.NameTaken as taken:
            if session.preferences.menus == "flat":
                raise
            return Open(_merge_page(session, player, taken.holder, pages_to_close=3))
        return Back(f"Now {words.name(session.roster.with_id(player.id).name)}", pages=2)

    return Speller(f"Rename {words.name(player.name)}", finish, "" if player.guest else player.name)


def _choose_other(session: Session, player: Player, everyone: list[Player]) -> Page:
    others = [other for other in everyone if other.id != player.id]
    if not others:
        return Text("Merge", "There is nobody else to merge with.")

    def ask(into: str) -> Move:
        return Replace(_merge_page(session, player, session.roster.player(into), pages_to_close=2))

    return one_of(f"Merge {words.name(player.name)} into", others, ask, partial(_remark, session))


def _merge_page(session: Session, player: Player, into: Player, pages_to_close: int) -> Page:
    """An old script expects one short question, and its answer."""
    into_name = words.name(into.name)

    def merge(games_between: int, answers: Answers, pages: int) -> Move:
        def change(roster: Roster, names: Sequence[str]) -> Roster:
            return changes.merge(
                roster, roster.with_id(player.id), roster.with_id(into.id), names, games_between, answers
            )

        _change(session, change)
        return Back(f"Merged into {into_name}", pages)

    def merge_for_a_script() -> Move:
        try:
            return merge(0, {changes.merge_question(player, into, 0).key: True}, pages_to_close)
        except Refusal as refusal:
            return Replace(Text("Merge", str(refusal)))

    def ask(games_between: int) -> Page:
        asked = changes.merge_question(player, into, games_between)
        return QuestionPage(
            "Merge", asked, lambda answers: merge(games_between, answers, pages_to_close - 1), {}
        )

    if session.preferences.menus == "flat":
        yes = Item("yes", "Yes, they are one person", merge_for_a_script)
        return question(f"Merge {words.name(player.name)} into {into_name}?", yes)
    return OnceCounted("Merge", lambda: session.scorebook.games_between(player, into, session.roster), ask)
