"""The things on a campaign's table. Each is a typed document; a game supplies the parts that are its own."""

from datetime import datetime
from typing import Annotated, Any, ClassVar, Generic

from pydantic import Field
from typing_extensions import TypeVar

from campaigns.basics.keys import Key, KeyOrNone, new_key
from campaigns.basics.registry import Registry
from campaigns.rules.documents import LIST_LENGTH, Document, Line, Name, Prose
from campaigns.state.viewers import EVERYONE, GM_ONLY

# In place of a hunter's seat: their player was removed, and only the GM lets another take them.
KEPT = "kept"

STOCK_STATUSES = ("Prone", "Frightened")
SITUATIONS = ("Negotiation", "Investigation", "Ambush", "Chase", "Battle", "Other")

GamePart = TypeVar("GamePart", default=Any)
PieceType = TypeVar("PieceType", bound="type[Piece]")
PIECE_KINDS: "Registry[str, type[Piece]]" = Registry("kind of piece")


class Piece(Document):
    """A kind of piece is a subclass under `@piece_kind`. Storing, undo, export and import follow from it."""

    kind: ClassVar[str]
    # What players and the screen may read of it, if they are in its `audience` or it has none. The rest is the GM's.
    public_names: ClassVar[tuple[str, ...]] = ()
    # The attribute of the game that holds the type of its `GamePart`.
    part_type: ClassVar[str] = ""
    # The field that names it. The GM can remove a piece that has one.
    named_by: ClassVar[str] = ""
    # A field about who sits where, which belongs to one server and is neither exported nor imported.
    seat_field: ClassVar[str] = ""
    can_leave: ClassVar[bool] = True

    key: Key = Field(default_factory=new_key)
    present: bool = True


def piece_kind(piece_type: PieceType) -> PieceType:
    PIECE_KINDS.declare(piece_type.kind, piece_type)
    return piece_type


class Fixture(Piece):
    """Every table has one of each from its founding, with its kind as its key."""

    can_leave = False


def fixture_types() -> list[type[Fixture]]:
    return [piece_type for piece_type in PIECE_KINDS.values() if issubclass(piece_type, Fixture)]


class Pictured(Piece):
    picture: KeyOrNone = ""


@piece_kind
class Hunter(Pictured, Generic[GamePart]):
    kind = "hunter"
    public_names = ("name", "picture", "sheet", "away", "retired", "has_player")
    part_type = "sheet_type"
    seat_field = "seat"
    can_leave = False

    name: Name
    sheet: GamePart
    seat: KeyOrNone = ""
    away: bool = False
    retired: bool = False

    @property
    def has_player(self) -> bool:
        return self.seat not in ("", KEPT)


@piece_kind
class Foe(Pictured, Generic[GamePart]):
    kind = "foe"
    public_names = ("name", "public_name", "picture", "sheet", "revealed", "in_play")
    part_type = "foe_sheet_type"
    named_by = "name"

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


@piece_kind
class Scene(Pictured, Generic[GamePart]):
    kind = "scene"
    public_names = ("title", "picture", "situation", "named_situation", "challenge", "description")
    part_type = "challenge_type"
    named_by = "title"

    title: Name
    situation: Name = "Other"
    challenge: GamePart
    description: Prose = ""
    notes: Prose = ""
    played: bool = False

    @property
    def named_situation(self) -> str:
        return "" if self.situation == "Other" else self.situation


@piece_kind
class Clue(Pictured):
    kind = "clue"
    public_names = ("text", "picture", "audience")
    named_by = "text"

    text: Prose
    audience: KeyOrNone = GM_ONLY


@piece_kind
class Clock(Piece):
    kind = "clock"
    public_names = ("name", "segments", "ticks", "filled", "public")
    named_by = "name"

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


@piece_kind
class Tracker(Piece):
    """One of the game's own numbers. Its key is its name in lower case."""

    kind = "tracker"
    public_names = ("name", "value", "reason")
    can_leave = False

    value: Annotated[int, Field(ge=0)]
    reason: Line = ""

    @property
    def name(self) -> str:
        return self.key.capitalize()


@piece_kind
class Event(Piece):
    """Something that the GM has prepared for when a tracker reaches a level."""

    kind = "event"
    named_by = "text"

    text: Line
    level: Annotated[int, Field(ge=0)]
    happened: bool = False


@piece_kind
class GameSession(Piece):
    kind = "session"
    public_names = ("number", "started", "words")

    number: int
    started: datetime
    words: Prose = ""


@piece_kind
class Stage(Fixture):
    """Where play stands. `round` is 0 outside a fight."""

    kind = "stage"
    public_names = ("scene", "session", "quarry", "round", "acted", "chapter")

    key: Key = "stage"
    scene: KeyOrNone = ""
    session: KeyOrNone = ""
    quarry: KeyOrNone = ""
    round: Annotated[int, Field(ge=0)] = 0
    acted: tuple[Key, ...] = ()
    # The key of the entry that last started or ended a scene or a session.
    chapter: KeyOrNone = ""


@piece_kind
class Rules(Fixture, Generic[GamePart]):
    kind = "rules"
    public_names = ("values",)
    part_type = "rules_type"

    key: Key = "rules"
    values: GamePart


@piece_kind
class Notepad(Fixture):
    kind = "notepad"

    key: Key = "notepad"
    text: Prose = ""


@piece_kind
class Safety(Fixture):
    """Never journalled, so that nothing says who changed it."""

    kind = "safety"
    public_names = ("paused", "lines", "veils")

    key: Key = "safety"
    paused: bool = False
    lines: Annotated[tuple[Line, ...], Field(max_length=LIST_LENGTH)] = ()
    veils: Annotated[tuple[Line, ...], Field(max_length=LIST_LENGTH)] = ()


@piece_kind
class Room(Fixture):
    """How the table is set up: what covers the shared screen, and which first steps the GM has taken."""

    kind = "room"
    public_names = ("recap",)
    seat_field = "invite_address"

    key: Key = "room"
    invite_address: Line = ""
    recap: KeyOrNone = ""
    # Stored by the first release, and no longer read: the lines now follow the log.
    recap_lines: tuple[Prose, ...] = ()
    screen_opened: bool = False
    checklist_hidden: bool = False
