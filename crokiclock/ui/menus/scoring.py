"""The start menu's item for how rounds are dialled."""

from functools import partial

from crokiclock.app.commands.next_match import ChooseEntry, CountTwenties, entries_on_offer
from crokiclock.app.session import Session
from crokiclock.engine.rules import EntryMode, Rules
from crokiclock.ui.pages import Item, Menu, Page, Stay, attempt, opens


def scoring_item(session: Session) -> Item:
    rules = session.preferences.game.rules
    return opens("scoring", "Scoring", partial(_scoring_menu, session), _entry_label(rules.entry, rules))


def _entry_label(entry: EntryMode, rules: Rules) -> str:
    if entry == "result":
        return "Who won" if rules.scoring_mode == "round-points" else "The margin"
    return {"totals": "Both totals", "discs": "Each ring", "twenties": "20s only"}[entry]


def _scoring_menu(session: Session) -> Page:
    def items() -> list[Item]:
        rules = session.preferences.game.rules
        rows = [
            Item(
                entry,
                f"{'●' if entry == rules.entry else '○'} {_entry_label(entry, rules)}",
                partial(attempt, session, ChooseEntry(entry), Stay()),
            )
            for entry in entries_on_offer(session.preferences.game)
        ]
        switch = partial(attempt, session, CountTwenties(not rules.counts_twenties), Stay())
        return [*rows, Item("count-twenties", "Count 20s", switch, "Yes" if rules.counts_twenties else "No")]

    return Menu("Dial each round as", items, start_at=session.preferences.game.rules.entry)
