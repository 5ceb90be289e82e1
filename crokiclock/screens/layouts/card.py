"""The final card: first the winner and the score, and then pages of four rows and a total."""

from crokiclock.screens.canvas import MIDDLE, WIDTH, Canvas, from_edge
from crokiclock.screens.face import BOLD, CLOCK, DOUBLED, NARROW, SMALL
from crokiclock.ui.views import CardRow, CardView, WinnerView

ROWS_Y = (11, 19, 27, 35)
RULE_Y, TOTAL_Y = 44, 46
HEADLINE_Y, SCORE_Y = 12, 30
GAP = 5


def draw_winner(canvas: Canvas, view: WinnerView) -> None:
    """Where "Sarah & Michael won" is too long for the headline, "won" goes before the score."""
    headline, before_score = view.headline, ""
    if view.winner is not None and not canvas.keeps_first_names(headline, WIDTH, DOUBLED):
        headline, _, before_score = headline.rpartition(" ")
    canvas.text(headline, MIDDLE, HEADLINE_Y, "centre", face=DOUBLED)

    _draw_score(canvas, before_score, view.score, view.unit)


def _draw_score(canvas: Canvas, word: str, score: str, unit: str) -> None:
    """The score as large as fits, then the word before it likewise, and then the unit if there is room."""
    score_room = WIDTH - SMALL.width(word) - GAP if word else WIDTH
    face = next((face for face in (CLOCK, NARROW) if face.width(score) <= score_room), BOLD)
    word_face = DOUBLED if DOUBLED.width(word) + GAP + face.width(score) <= WIDTH else SMALL
    word_width = word_face.width(word) + GAP if word else 0
    x = (WIDTH - word_width - face.width(score)) // 2
    canvas.text(word, x, SCORE_Y + 25 - word_face.height, face=word_face)
    unit_x = x + word_width + canvas.text(score, x + word_width, SCORE_Y, face=face) + GAP
    if unit_x + canvas.width(unit) <= WIDTH:
        canvas.text(unit, unit_x, SCORE_Y + 17)


def draw_card(canvas: Canvas, view: CardView) -> None:
    points_inset = 40 if view.total.twenties else 24  # the 20s, if counted, go outside the points
    for y, row in zip(ROWS_Y, view.rows, strict=False):
        _draw_row(canvas, row, y, points_inset)
    canvas.fill(0, RULE_Y, WIDTH, 1)
    _draw_row(canvas, view.total, TOTAL_Y, points_inset)


def _draw_row(canvas: Canvas, row: CardRow, y: int, points_inset: int) -> None:
    canvas.text(row.label, MIDDLE, y, "centre")
    for half, points in enumerate(row.points):
        x, _ = from_edge(half, points_inset)
        canvas.text(points, x, y, "centre")
    for half, twenties in enumerate(row.twenties or ()):
        x, align = from_edge(half)
        canvas.text(f"{twenties}×20", x, y, align)
