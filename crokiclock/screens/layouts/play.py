"""The screen while turns are timed, made to be read from a metre away.

    Ann      Round 2/4       Bo     a game clock, if there is one, takes the round's place
    =   7       <-      10    =     discs left, each side's time, and the arrow to whoever is to shoot
    1:00        2-0    T   1:00     banks, the score and the hammer

As on a chess clock, both times are always there: the waiting side's is what its turn will start from. So a
slap redraws only the arrow, one time and one disc, and that is what makes it quick on a slow bus.
"""

from crokiclock.screens import shapes
from crokiclock.screens.canvas import HEIGHT, LEFT, MIDDLE, WIDTH, Canvas, from_edge
from crokiclock.screens.face import BOLD, CLOCK, DOUBLED, LARGE, NARROW, Face
from crokiclock.ui.views import NO_LIMIT, Half, PlayView

SECONDS_Y = 11  # 36 rows from here lie within five of the panel's pages
MINUTES_Y = ARROW_Y = 16  # 24 rows from here are exactly three pages
PAUSED_Y = 14
NO_LIMIT_Y = (8, 24)
CAPTION_Y = 41
BOTTOM_Y = 50
MARK_MARGIN = 2  # in a corner that is lit
OVER_TIME_WIDTH = 22

# From the outer edge of a half.
TIME_INSET, TIME_MIDDLE, TIME_ROOM = 7, 26, 46
PATCH_WIDTH = 50
PATCH_WIDTH_BESIDE_LONG_GAME_TIME = 46

ARROW_X = MIDDLE - shapes.ARROW_WIDTH // 2
TURN_AREA = (ARROW_X, ARROW_Y, ARROW_X + shapes.ARROW_WIDTH, ARROW_Y + shapes.ARROW_HEIGHT)


def draw_play(canvas: Canvas, view: PlayView) -> None:
    canvas.stamp(shapes.arrow(view.turn), ARROW_X, PAUSED_Y if view.paused else ARROW_Y)
    score_width = canvas.text(view.score, MIDDLE, BOTTOM_Y, "centre", face=BOLD)
    for half, side in enumerate(view.halves):
        if side.no_time_left and not view.paused:
            patch_width = PATCH_WIDTH if len(view.game_time) <= 4 else PATCH_WIDTH_BESIDE_LONG_GAME_TIME
            _draw_time_on_a_patch(canvas, side.time, half, patch_width)
        else:
            _draw_discs(canvas, side.discs, half)
            _draw_time(canvas, side.time, half, view.paused)
        _draw_corner(canvas, side, half, room=(WIDTH - score_width) // 2 - 3)
    if view.paused:
        canvas.chip("Paused: slap to resume", MIDDLE, CAPTION_Y - 1, "centre")
    else:
        _draw_caption(canvas, view)


def _face_for(time: str, room: int, paused: bool = False) -> Face:
    """Seconds are 36 pixels tall and minutes 24. A pause makes both 24, to leave room for saying so."""
    if ":" not in time and not paused:
        return LARGE
    return CLOCK if CLOCK.width(time) <= room else NARROW


def _draw_time(canvas: Canvas, time: str, half: int, paused: bool) -> None:
    if time == NO_LIMIT:
        middle, _ = from_edge(half, TIME_MIDDLE + 2)
        for word, y in zip(time.split(), NO_LIMIT_Y, strict=True):
            canvas.text(word, middle, y, "centre", face=DOUBLED)
        return
    face = _face_for(time, TIME_ROOM, paused)
    x, align = from_edge(half, max(TIME_INSET, TIME_MIDDLE - face.width(time) // 2))
    running_y = SECONDS_Y if face is LARGE else MINUTES_Y
    canvas.text(time, x, PAUSED_Y if paused else running_y, align, face=face)


def _draw_time_on_a_patch(canvas: Canvas, time: str, half: int, width: int) -> None:
    """A side with no time left has its whole half lit, which can be seen from across a room."""
    left, room = 0 if half == LEFT else WIDTH - width, width - 2
    face = _face_for(time, room)
    if face.width(time) > room:
        time = time.removeprefix("+")
    canvas.fill(left, SECONDS_Y - 1, width, LARGE.height + 2)
    y = SECONDS_Y if face is LARGE else MINUTES_Y
    canvas.text(time, left + width // 2, y, "centre", face=face, lit=False)


def _draw_discs(canvas: Canvas, count: int | None, half: int) -> None:
    if count:
        stack = shapes.stack_of_discs(count, half)
        canvas.stamp(stack, 0 if half == LEFT else WIDTH - stack.width, SECONDS_Y)


def _draw_corner(canvas: Canvas, side: Half, half: int, room: int) -> None:
    """The bank, lit if the side has run out in this round. The hammer goes beside it, if there is room."""
    bank, width = side.bank, BOLD.width(side.bank)
    if side.ran_out:
        width += 2 * MARK_MARGIN
        if not bank or width > room:
            bank, width = "", OVER_TIME_WIDTH
    if width > room:
        return  # a score in the thousands has taken the corner
    if side.ran_out:
        _draw_lit_corner(canvas, bank, half, width)
    else:
        x, align = from_edge(half)
        canvas.text(bank, x, BOTTOM_Y, align, face=BOLD)
    hammer_inset = width + 4 if width else 0
    if side.hammer and hammer_inset + canvas.width("⚒") <= room:
        x, align = from_edge(half, hammer_inset)
        canvas.text("⚒", x, BOTTOM_Y + 4, align)


def _draw_lit_corner(canvas: Canvas, bank: str, half: int, width: int) -> None:
    left = 0 if half == LEFT else WIDTH - width
    canvas.fill(left, BOTTOM_Y - 2, width, HEIGHT - BOTTOM_Y + 2)
    if bank:
        canvas.text(bank, left + MARK_MARGIN, BOTTOM_Y - 1, face=BOLD, lit=False)
    else:
        canvas.text("over", left + MARK_MARGIN, BOTTOM_Y - 3, lit=False)
        canvas.text("time", left + MARK_MARGIN, BOTTOM_Y + 5, lit=False)


def _draw_caption(canvas: Canvas, view: PlayView) -> None:
    """Under the arrow: the scores of as many of the last games as fit, or else the displaced round."""
    beside_a_patch = any(side.no_time_left for side in view.halves)
    room = WIDTH - 2 * PATCH_WIDTH - 2 if beside_a_patch else 36
    scores = list(view.games.scores if view.games else ())
    while canvas.width(" ".join(scores)) > room:
        del scores[0]
    if scores:
        canvas.text(" ".join(scores), MIDDLE, CAPTION_Y, "centre")
    elif view.game_time and canvas.width(view.round) <= room:
        canvas.text(view.round, MIDDLE, CAPTION_Y, "centre")
