"""The preview's questions. Without an answer, the import does what is safe and asks again the next time."""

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
    # A pressing question is shown at the top of the preview. Any other is shown beside its file.
    is_pressing: bool
    # A pick has several answers, of which the GM chooses one or none. Any other question has one answer to tick.
    is_a_pick: bool = False

    @property
    def given(self) -> Answer | None:
        return next((answer for answer in self.answers if answer.is_given), None)


class Questions:
    """An answer's mark is a hash of all that its question shows, so a tick covers only what the GM saw."""

    def __init__(self, ticked: Collection[str]) -> None:
        self.ticked = ticked
        self.asked: dict[str, Question] = {}

    def ask(self, path: str, words: str, label: str, *sides: Side, key: str, is_pressing: bool = True) -> bool:
        """Adds a question to tick, and returns whether it is ticked. `key` names the piece that it is about."""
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
