"""The JSON of a campaign's archive. Each field bears the name of the model field that it stores."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NotRequired

from django.utils import timezone
from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, with_config
from typing_extensions import TypedDict

from campaigns.basics.limits import NAME_LENGTH, PROSE_LENGTH
from campaigns.rules.documents import Document, Name, Prose
from campaigns.state.pieces import Key, KeyOrNone

MANIFEST = "campaign.json"
LOG = "log.json"
# Stands in an entry's `answers` for the campaign's key, which is new on every import.
THIS_CAMPAIGN = "(this campaign)"
# Who sits where belongs to one server. It is neither written nor read.
SEAT_FIELDS = {"hunter": "seat", "room": "invite_address"}
SEAT_TOPIC = "return"


def picture_member(key: str) -> str:
    return f"pictures/{key}.webp"


def in_utc(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError(f"the year {moment.year} is out of range")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


Moment = Annotated[datetime, AfterValidator(in_utc)]
Text = Annotated[str, StringConstraints(max_length=2 * PROSE_LENGTH)]


WeaponRating = Annotated[int, Field(ge=0, le=10)]
DamageKind = Literal["superficial", "aggravated"]


class PieceRecord(Document):
    kind: str
    data: dict[str, Any]


class Manifest(Document):
    name: Name
    created: Moment = Field(default_factory=timezone.now)
    entries: int | None = None
    pictures: list[Key] = []
    pieces: list[Any]


class EffectRecord(Document):
    target: Key
    path: Annotated[str, StringConstraints(max_length=80)]
    operation: Annotated[list[Any], Field(min_length=1, max_length=10)]
    before: Any = None
    lasting: bool = False
    live: bool = True
    # The earlier entry at whose moment it applies. It is left out where that is its own.
    place: KeyOrNone = ""


class MessageState(TypedDict):
    shared: bool


class Attack(TypedDict):
    target: Key
    weapon: str
    rating: NotRequired[WeaponRating]
    kind: NotRequired[DamageKind]


@with_config(ConfigDict(extra="allow"))
class EntryData(TypedDict, total=False):
    """What the cards and actions read from an entry. `roll` is checked by its game."""

    body: Prose
    detail: Text
    moment: Text
    undone_by: Text
    needs: Key
    stays: bool
    told: bool
    lines: list[Text]
    gm_lines: list[Text]
    state: MessageState
    attack: Attack


class EntryRecord(Document):
    key: Key
    kind: Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{1,24}$")]
    at: Moment
    by: Literal["gm", "player", "screen"]
    audience: KeyOrNone = ""
    hunter: KeyOrNone = ""
    scene: Annotated[str, StringConstraints(max_length=NAME_LENGTH)] = ""
    session: KeyOrNone = ""
    text: Text
    data: EntryData = {}
    family: KeyOrNone = ""
    parent: KeyOrNone = ""
    revises: bool = False
    answers: Annotated[str, StringConstraints(max_length=40)] = ""
    undone: bool = False
    void: bool = False
    replaced: bool = False
    effects: list[EffectRecord] = []


ENTRY_FIELDS = tuple(name for name in EntryRecord.model_fields if name != "effects")
EFFECT_FIELDS = tuple(EffectRecord.model_fields)
