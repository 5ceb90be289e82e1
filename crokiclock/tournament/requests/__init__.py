"""Everything that a tournament can be asked to do.

Each function returns the events to store, which are none if nothing changes, or raises `Refusal`. Those that
take `anyway` may raise `Query`, a refusal that the user can overrule.
"""

# ruff: noqa: F401
from crokiclock.tournament.requests.attendance import arrive, leave, query_arrival
from crokiclock.tournament.requests.beginning import Division, begin, begin_divisions, begin_from_sheet
from crokiclock.tournament.requests.mending import mend_from_sheet
from crokiclock.tournament.requests.progress import (
    change_ranking,
    enter_shoot_out,
    finish,
    next_game,
    start_game,
    start_pairing,
)
from crokiclock.tournament.requests.scores import (
    box_card,
    call_off,
    clear_card,
    enter_card,
    forfeit,
    move_card,
    pairing_at,
    phone_card,
)
from crokiclock.tournament.requests.stages import draw_again, next_stage
from crokiclock.tournament.requests.undoing import redo, steps, to_redo, undo
