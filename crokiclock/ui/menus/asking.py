"""A change of the roster on the panel, with any question that it raises put to the user first."""

from collections.abc import Callable
from functools import partial

from crokiclock import Refusal
from crokiclock.questions import Answers, Question, Questions
from crokiclock.ui.pages import Back, Item, Menu, Move, Open, Replace, Text, one_page_deeper

STILL_COUNTING = "The box is still reading past results. Try again in a moment."
Attempt = Callable[[Answers], Move | Refusal]  # it says where to go as if from the page that asked


def with_questions(title: str, attempt: Attempt, answers: Answers) -> Move | Refusal:
    outcome = attempt(answers)
    if isinstance(outcome, Questions):
        return Open(QuestionPage(title, outcome.questions[0], attempt, answers))
    return outcome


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
        outcome = with_questions(self._title, self._attempt, {**self._answers, self._question.key: is_yes})
        if isinstance(outcome, Refusal):
            return Replace(Text(self._title, str(outcome)))
        return Replace(outcome.page) if isinstance(outcome, Open) else one_page_deeper(outcome)
