"""Picking one player: from the list in its order, by letter, by spelling a new name, or as a guest.

Whatever is done with the player is done by `pick`, which says where to go as if from the first page. The
pages opened on the way there are closed with it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from crokiclock import Refusal
from crokiclock.app.commands.players import AddGuest, ChangeRoster
from crokiclock.app.session import Session
from crokiclock.players import newcomers
from crokiclock.players.letters import SHORT_LIST, by_letter
from crokiclock.players.roster import Player, identity
from crokiclock.questions import Answers
from crokiclock.ui import words
from crokiclock.ui.menus.asking import STILL_COUNTING, in_full_if_refused, with_questions
from crokiclock.ui.menus.speller import Speller
from crokiclock.ui.pages import Item, Menu, Move, Page, one_page_deeper, opens

Pick = Callable[[str], Move]  # is given the name to record, or "" for nobody
Remark = Callable[[Player], str]  # shown beside a name
NOBODY, NEW_PLAYER = "(nobody)", "New player"


def picker(
    session: Session, title: str, pick: Pick, current: str = "", places: Mapping[str, str] | None = None
) -> Page:
    """The cursor starts on `current`. `places` says who is seated where. Both hold names as they are shown.

    A long list goes by letter, except in the flat menus, where old scripts count detents down all of it.
    """
    players, remark = session.roster.on_offer, _place_among(places or {})
    nobody = Item(NOBODY, NOBODY, partial(pick, ""))
    if is_long(players) and session.preferences.menus == "grouped":
        return finder(session, title, pick, places, above=[nobody])
    items = [
        nobody,
        *(_player_item(player, pick, remark) for player in players),
        *_newcomer_items(session, pick),
    ]
    if is_long(players):
        search = partial(finder, session, title, _one_page_deeper(pick), places)
        items.append(opens("(find)", "Find by letter", search))
    listed = session.roster.named(current)
    return Menu(title, lambda: items, start_at=listed.name if listed else "")


def finder(
    session: Session,
    title: str,
    pick: Pick,
    places: Mapping[str, str] | None = None,
    above: Sequence[Item] = (),
) -> Page:
    """The picker for a long list."""
    players = _name_items(session.roster.on_offer, pick, _place_among(places or {}))
    items = [*above, *_newcomer_items(session, pick), *players]
    return Menu(title, lambda: items, start_at=players[0].id if players else "")


def one_of(title: str, players: Sequence[Player], pick: Pick, remark: Remark) -> Page:
    """Offers just these, of whom there must be some."""
    items = _name_items(players, pick, remark)
    return Menu(title, lambda: items)


def is_long(players: Sequence[Player]) -> bool:
    return len(players) > SHORT_LIST


def new_player(session: Session, pick: Pick) -> Page:
    """An old script can't be asked who a name is."""
    may_ask = session.preferences.menus != "flat"

    def add(name: str, answers: Answers) -> Move:
        recorded_names = session.scorebook.recorded_names(session.roster) if may_ask else ()
        if recorded_names is None:
            raise Refusal(STILL_COUNTING)
        welcome = newcomers.add(session.roster, name, recorded_names, answers if may_ask else None)
        session.run(ChangeRoster(lambda _: welcome.roster))
        return pick(welcome.players[name].recorded_as)

    if may_ask:
        session.scorebook.recorded_names(session.roster)  # they are read while the name is spelt
    return Speller(NEW_PLAYER, lambda name: with_questions(NEW_PLAYER, partial(add, name), {}))


def _newcomer_items(session: Session, pick: Pick) -> list[Item]:
    """Their ids are in brackets, to be unlike any player's."""
    return [
        opens("(new)", "New player", partial(new_player, session, _one_page_deeper(pick))),
        Item("(guest)", "Guest", partial(_pick_a_guest, session, pick)),
    ]


def _pick_a_guest(session: Session, pick: Pick) -> Move:
    return in_full_if_refused("Guest", lambda: pick(session.run(AddGuest()).recorded_as))


def _name_items(players: Sequence[Player], pick: Pick, remark: Remark) -> list[Item]:
    """The names themselves if they are few, or else their first letters."""
    groups = by_letter(players) if is_long(players) else {}
    if len(groups) <= 1:
        return [_player_item(player, pick, remark) for player in players]
    items = []
    for letters, group in groups.items():
        if len(group) == 1:
            items.append(_player_item(group[0], pick, remark))
        else:
            label = f"{letters}…"
            page = partial(one_of, label, group, _one_page_deeper(pick), remark)
            items.append(opens(label, label, page, str(len(group))))
    return items


def _player_item(player: Player, pick: Pick, remark: Remark) -> Item:
    return Item(player.name, words.name(player.name), partial(pick, player.recorded_as), remark(player))


def _place_among(places: Mapping[str, str]) -> Remark:
    by_identity = {identity(name): place for name, place in places.items()}
    return lambda player: by_identity.get(identity(player.name), "")


def _one_page_deeper(pick: Pick) -> Pick:
    return lambda recorded_as: one_page_deeper(pick(recorded_as))
