"""A hunter who has been read from a file but not yet stored, and the registry of other programs' formats."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import ConfigDict

from campaigns.core.game_api.game import Game, find_game
from campaigns.core.game_api.note_keys import Doubt
from campaigns.core.state.pieces import Hunter
from campaigns.rules.documents import Document


class Question(Document):
    """A sheet's field that must hold one of the game's own names. `answer` is empty until one is known."""

    field: str
    found: str
    choices: tuple[str, ...]
    answer: str = ""

    @property
    def label(self) -> str:
        return self.field.capitalize()

    @property
    def words(self) -> str:
        return (
            f"Which {self.label} is “{self.found}”?" if self.found else f"The file names no {self.label}. Which is it?"
        )


class Arrival(Document):
    """`sheet` is always valid. A field with an open question holds a stand-in, which is never shown or stored."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    game_key: str
    source: str
    name: str
    sheet: dict[str, Any]
    portrait: bytes = b""
    questions: tuple[Question, ...] = ()
    differences: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()

    @property
    def game(self) -> Game:
        return find_game(self.game_key)

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.answer]

    @property
    def doubts(self) -> Sequence[Doubt]:
        """What looks wrong on the sheet. Unlike a question, a doubt may be left for the GM to answer later."""
        return self.game.note_keys.doubts_about(self.game.sheet_type.model_validate(self.sheet))

    def answered(self, answers: Mapping[str, str]) -> "Arrival":
        questions = tuple(
            one.model_copy(update={"answer": answers.get(one.field, one.answer)}) for one in self.questions
        )
        given = {one.field: one.answer for one in questions if one.field in answers}
        sheet = self.game.note_keys.with_answers(self.game.sheet_type.model_validate(self.sheet | given), answers)
        return self.model_copy(update={"questions": questions, "sheet": sheet.model_dump(mode="json")})

    def hunter(self, key: str) -> Hunter:
        sheet = self.game.sheet_type.model_validate(self.sheet)
        return Hunter(key=key, name=self.name, sheet=sheet, picture=key if self.portrait else "")


class ForeignFormat(NamedTuple):
    """Another program's hunter file. Each field in `asks` may get a question, and an option of `darkreach import`."""

    name: str
    game_key: str
    recognises: Callable[[dict[str, Any]], bool]
    read: Callable[[dict[str, Any]], Arrival]
    asks: tuple[str, ...] = ()


FOREIGN_FORMATS: list[ForeignFormat] = []


def register_format(foreign: ForeignFormat) -> None:
    FOREIGN_FORMATS.append(foreign)
