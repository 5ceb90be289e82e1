"""Keeps a gesture from landing on a page that its maker has not seen.

A hand that is on its way can't be called back. So when time or another device changes the page, the knob
does nothing for a moment, and a press that began before the change does nothing at all.
"""

from crokiclock.controls.gestures import Gesture

REACTION_MS = 500
DOUBLE_CLICK_MS = 400  # from the end of one click to the start of the next


class ReactionTime:
    def __init__(self) -> None:
        self._pushed_at = 0
        self._knob_counts_from = 0
        self._clicks_count_from = 0
        self._slaps_count_from = 0

    def page_changed_by_itself(self, at: int) -> None:
        self._knob_counts_from = at + REACTION_MS

    def final_card_appeared(self, at: int) -> None:
        """A double click on the last number must not put it away unseen."""
        self._clicks_count_from = at + DOUBLE_CLICK_MS

    def slap_closed_a_page(self, at: int) -> None:
        """A second slap, as on Done under a name, must not start a match or count a shot."""
        self._slaps_count_from = at + REACTION_MS

    def allows(self, gesture: Gesture) -> bool:
        """The push that stops the clocks always acts."""
        match gesture.kind:
            case "slap":
                return gesture.at >= self._slaps_count_from
            case "push":
                self._pushed_at = gesture.at
                self._slaps_count_from = 0  # a slap after this is no longer the other's double
            case "turn":
                return gesture.at >= self._knob_counts_from
            case "hold":
                return self._pushed_at >= self._knob_counts_from
            case "click":
                return self._pushed_at >= max(self._knob_counts_from, self._clicks_count_from)
        return True
