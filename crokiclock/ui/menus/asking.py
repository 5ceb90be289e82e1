"""A change of the roster on the panel, with any question that it raises put to the user first."""

from collections.abc import Callable
from functools import partial

from crokiclock import Refusal
from crokiclock.questions import Answers, Question, Questions
from crokiclock.ui.pages import Back, Item, Menu, Move, Open, Replace, Text, one_page_deeper

STILL_COUNTING = "The box is still reading past results. Try again in a moment."
Attempt = Callable[[Answers], Move]  # it says where to go as if from the page that asked


def in_full_if_refused(title: str, choose: Callable[[], Move]) -> Move:
    """The roster's refusals are too long for the line above a menu."""
    try:
        return choose()
    except Refusal as refusal:
        return Open(Text(title, str(refusal)))


def with_questions(title: str, attempt: Attempt, answers: Answers) -> Move:
    try:
        return attempt(answers)
    except Questions as asked:
        return Open(QuestionPage(title, asked.questions[0], attempt, answers))


class QuestionPage(Text):
    """It is read, and a click brings its answers. The first is always to go back, as in any question."""

    def __init__(self, title: str, question: Question, attempt: Attempt, answers: Answers) -> None:
        super().__init__(title, question.text)
        self._question, self._attempt, self._answers = question, attempt, answers

    def click(self) -> Move:
        items = [Item("back", "Go back", Back), Item("yes", self._question.yes, partial(self._answer, True))]
        if self._question.no:
            items.append(Item("no", self._question.no, partial(self._answer, False)))
        return Replace(Menu(self._title, lambda: items))

    def _answer(self, is_yes: bool) -> Move:
        try:
            move = with_questions(self._title, self._attempt, {**self._answers, self._question.key: is_yes})
        except Refusal as refusal:
            return Replace(Text(self._title, str(refusal)))
        return Replace(move.page) if isinstance(move, Open) else one_page_deeper(move)
