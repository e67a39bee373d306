"""The things on a campaign's table. Each is a typed document; a game supplies the parts that are its own."""

from datetime import datetime
from typing import Annotated, Any, ClassVar, Generic

from pydantic import Field, StringConstraints
from typing_extensions import TypeVar

from campaigns.basics.keys import KEY_PATTERN, new_key
from campaigns.basics.limits import LIST_LENGTH
from campaigns.rules.documents import Document, Line, Name, Prose

# An audience is one of these two, or a hunter's key: that hunter's player and the GM.
EVERYONE = ""
GM_ONLY = "gm"

# In place of a hunter's seat: their player was removed, and only the GM lets another take them.
KEPT = "kept"

STOCK_STATUSES = ("Prone", "Frightened")
SITUATIONS = ("Negotiation", "Investigation", "Ambush", "Chase", "Battle", "Other")

GamePart = TypeVar("GamePart", default=Any)
Key = Annotated[str, StringConstraints(pattern=KEY_PATTERN)]
KeyOrNone = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{0,24}$")]


class Piece(Document):
    kind: ClassVar[str]
    key: Key = Field(default_factory=new_key)
    present: bool = True


class Pictured(Piece):
    picture: KeyOrNone = ""


class Hunter(Pictured, Generic[GamePart]):
    kind = "hunter"
    name: Name
    sheet: GamePart
    seat: KeyOrNone = ""
    away: bool = False
    retired: bool = False

    @property
    def has_player(self) -> bool:
        return self.seat not in ("", KEPT)


class Foe(Pictured, Generic[GamePart]):
    kind = "foe"
    name: Name
    sheet: GamePart
    notes: Prose = ""
    revealed: bool = False
    in_play: bool = True

    @property
    def audience(self) -> str:
        return EVERYONE if self.revealed else GM_ONLY

    @property
    def public_name(self) -> str:
        return self.name if self.revealed else "Something unseen"


class Scene(Pictured, Generic[GamePart]):
    kind = "scene"
    title: Name
    situation: Name = "Other"
    challenge: GamePart
    description: Prose = ""
    notes: Prose = ""
    played: bool = False

    @property
    def named_situation(self) -> str:
        return "" if self.situation == "Other" else self.situation


class Clue(Pictured):
    kind = "clue"
    text: Prose
    audience: KeyOrNone = GM_ONLY


class Clock(Piece):
    kind = "clock"
    name: Name
    segments: Annotated[int, Field(ge=2, le=24)]
    ticks: Annotated[int, Field(ge=0, le=24)] = 0
    public: bool = False

    @property
    def filled(self) -> int:
        return min(self.ticks, self.segments)

    @property
    def audience(self) -> str:
        return EVERYONE if self.public else GM_ONLY


class Tracker(Piece):
    """One of the game's own numbers. Its key is its name in lower case."""

    kind = "tracker"
    value: Annotated[int, Field(ge=0)]
    reason: Line = ""

    @property
    def name(self) -> str:
        return self.key.capitalize()


class Event(Piece):
    """Something that the GM has prepared for when a tracker reaches a level."""

    kind = "event"
    text: Line
    level: Annotated[int, Field(ge=0)]
    happened: bool = False


class Prompt(Piece):
    """A thing that waits for someone: for its hunter's player or, if `for_gm`, for the GM alone."""

    kind = "prompt"
    topic: Name
    hunter: KeyOrNone = ""
    for_gm: bool = False
    audience: KeyOrNone = EVERYONE
    entry: KeyOrNone = ""
    terms: dict[str, Any] = {}


class GameSession(Piece):
    kind = "session"
    number: int
    started: datetime
    words: Prose = ""


class Stage(Piece):
    """Where play stands. `round` is 0 outside a fight."""

    kind = "stage"
    key: Key = "stage"
    scene: KeyOrNone = ""
    session: KeyOrNone = ""
    quarry: KeyOrNone = ""
    round: Annotated[int, Field(ge=0)] = 0
    acted: tuple[Key, ...] = ()
    # The key of the entry that last started or ended a scene or a session.
    chapter: KeyOrNone = ""


class Rules(Piece, Generic[GamePart]):
    kind = "rules"
    key: Key = "rules"
    values: GamePart


class Notepad(Piece):
    kind = "notepad"
    key: Key = "notepad"
    text: Prose = ""


class Safety(Piece):
    """Never journalled, so that nothing says who changed it."""

    kind = "safety"
    key: Key = "safety"
    paused: bool = False
    lines: Annotated[tuple[Line, ...], Field(max_length=LIST_LENGTH)] = ()
    veils: Annotated[tuple[Line, ...], Field(max_length=LIST_LENGTH)] = ()


class Room(Piece):
    """How the table is set up: what covers the shared screen, and which first steps the GM has taken."""

    kind = "room"
    key: Key = "room"
    invite_address: Line = ""
    recap: KeyOrNone = ""
    # Stored by the first release, and no longer read: the lines now follow the log.
    recap_lines: tuple[Prose, ...] = ()
    screen_opened: bool = False
    checklist_hidden: bool = False
