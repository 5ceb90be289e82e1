"""Asking the user before acting, without waiting for them.

Code that needs an answer raises `Questions` before it has changed anything. The page asks each one, and sends
the same request again with the answers. So nothing is held in the meantime, and every check is made afresh.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from crokiclock import Refusal

Answers = Mapping[str, bool]  # by each question's key


class Question(NamedTuple):
    key: str  # it should name what is asked about, so that an answer can't be taken for another's
    text: str
    yes: str  # the labels of the two choices
    no: str = ""  # with none, the only other choice is to leave things as they are


class Questions(Refusal):
    """Where nobody can be asked, it is a refusal like any other."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self.questions = tuple(questions)
        super().__init__("\n".join(question.text for question in self.questions))


def require_answers(questions: Iterable[Question], answers: Answers) -> None:
    """Raises, all at once, those that are still open. One with no `no` is open until it has a yes."""

    def is_answered(question: Question) -> bool:
        return question.key in answers if question.no else answers.get(question.key, False)

    if still_open := [question for question in questions if not is_answered(question)]:
        raise Questions(still_open)
