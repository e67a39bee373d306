"""The base of every typed JSON document, and the kinds of text that they hold."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints, with_config
from typing_extensions import TypedDict

NAME_LENGTH = 80
LINE_LENGTH = 300
PROSE_LENGTH = 20_000
PAGE_LENGTH = 100_000
LIST_LENGTH = 100

# PostgreSQL cannot store a NUL character.
_NO_NUL = r"^[^\x00]*$"
Name = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LENGTH, pattern=_NO_NUL)]
NameOrNone = Annotated[str, StringConstraints(max_length=NAME_LENGTH, pattern=_NO_NUL)]
Line = Annotated[str, StringConstraints(max_length=LINE_LENGTH, pattern=_NO_NUL)]
Prose = Annotated[str, StringConstraints(max_length=PROSE_LENGTH, pattern=_NO_NUL)]
PageText = Annotated[str, StringConstraints(max_length=PAGE_LENGTH, pattern=_NO_NUL)]


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


@with_config(ConfigDict(extra="allow"))
class OpenDict(TypedDict):
    """The base of typed JSON that stays a plain dict. It keeps unknown keys, which may be a game's own."""
