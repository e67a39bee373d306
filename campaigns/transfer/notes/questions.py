"""What the preview asks. Without an answer the import does what is safe, and asks again the next time."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from campaigns.core.util.keys import fingerprint


class Side(NamedTuple):
    """One of the things that a question compares."""

    caption: str
    words: str = ""
    picture: str = ""


class Answer(NamedTuple):
    label: str
    picture: str = ""
    value: str = ""
    mark: str = ""
    is_given: bool = False


class Question(NamedTuple):
    path: str
    words: str
    sides: Sequence[Side]
    answers: Sequence[Answer]
    # It stands at the top of the preview. Any other stands beside its file.
    is_pressing: bool
    # The GM picks one of its answers, or none. Any other has one answer, to tick.
    is_a_pick: bool = False

    @property
    def given(self) -> Answer | None:
        return next((answer for answer in self.answers if answer.is_given), None)


class Questions:
    """An answer's mark follows from all that its question shows, so a tick holds only for what the GM saw."""

    def __init__(self, ticked: Collection[str]) -> None:
        self.ticked = ticked
        self.asked: dict[str, Question] = {}

    def ask(self, path: str, words: str, label: str, *sides: Side, key: str, is_pressing: bool = True) -> bool:
        """Whether the GM has ticked it. `key` is that of the stored piece which it is about."""
        return bool(self._put(Question(path, words, sides, [Answer(label)], is_pressing), key))

    def pick(
        self, path: str, words: str, answers: Sequence[Answer], *sides: Side, is_pressing: bool = True
    ) -> Answer | None:
        return self._put(Question(path, words, sides, answers, is_pressing, is_a_pick=True), "")

    def _put(self, question: Question, key: str) -> Answer | None:
        subject = fingerprint((question.path, key, question.words, question.sides))
        marks = [fingerprint((subject, answer))[:10] for answer in question.answers]
        answers = [
            answer._replace(mark=mark, is_given=mark in self.ticked)
            for answer, mark in zip(question.answers, marks, strict=True)
        ]
        self.asked[marks[0]] = question = question._replace(answers=answers)
        return question.given
