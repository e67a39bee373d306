"""A campaign's pieces at one revision, and the cache that saves reading them again."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

from campaigns.basics.memo import Memo
from campaigns.models import Campaign, Entry, StoredPiece
from campaigns.state.pieces import Foe, GameSession, Hunter, Piece, Room, Rules, Safety, Scene, Stage, Tracker
from campaigns.state.prompts import Prompt
from campaigns.state.ruleset import RULESETS, Ruleset
from campaigns.state.viewers import EVERYONE

AnyPiece = TypeVar("AnyPiece", bound=Piece)
# What a drawing may have read, beside pieces. Whatever reads the log is out of date after another process's change;
# this process knows which entries it changed, and tells ANY_ENTRY from `log_topic`.
NAME = "the name"
LOG = "the log"
ANY_ENTRY = "any entry"


class Drawing(NamedTuple):
    """A region's HTML, and what of the table was read to draw it."""

    html: str
    reads: frozenset[str]


@dataclass
class Table:
    """Never changed once it is shared: a change works on a copy.

    Every read is noted in `reads`, by a piece's key or its kind. That is how a change knows what to draw again.
    """

    campaign_id: int
    key: str
    game: Ruleset
    revision: int
    title: str
    pieces: dict[str, Piece]
    row_ids: dict[str, int]
    by_kind: dict[str, list[Piece]] = field(default_factory=dict)
    drawings: dict[Hashable, Drawing] = field(default_factory=dict)
    latest_entries: dict[str, Entry | None] = field(default_factory=dict)
    reads: set[str] = field(default_factory=set)

    def watched(self) -> "Table":
        """The same table, with nothing read yet."""
        return Table(**vars(self) | {"reads": set()})

    def next(self) -> "Table":
        parts = (dict(self.pieces), dict(self.row_ids), dict(self.by_kind))
        return Table(self.campaign_id, self.key, self.game, self.revision + 1, self.title, *parts)

    def find(self, kind: type[AnyPiece], key: str) -> AnyPiece | None:
        self.reads.add(key)
        piece = self.pieces.get(key)
        return cast(AnyPiece, piece) if piece and piece.kind == kind.kind else None

    def get(self, kind: type[AnyPiece], key: str) -> AnyPiece:
        self.reads.add(key)
        return cast(AnyPiece, self.pieces[key])

    def all(self, kind: type[AnyPiece]) -> list[AnyPiece]:
        self.reads.add(kind.kind)
        if kind.kind not in self.by_kind:
            self.by_kind[kind.kind] = [piece for piece in self.pieces.values() if piece.kind == kind.kind]
        return cast(list[AnyPiece], self.by_kind[kind.kind].copy())

    def latest(self, kind: str, hunter: str) -> Entry | None:
        """The hunter's newest entry of a kind, among those that their player may see."""
        topic = log_topic(kind, hunter)
        self.reads.update((topic, LOG))
        if topic not in self.latest_entries:
            entries = Entry.objects.filter(campaign=self.campaign_id, hunter=hunter, kind=kind)
            self.latest_entries[topic] = entries.filter(audience__in=(EVERYONE, hunter)).order_by("id").last()
        return self.latest_entries[topic]

    @property
    def name(self) -> str:
        self.reads.add(NAME)
        return self.title

    @property
    def stage(self) -> Stage:
        return self.get(Stage, "stage")

    @property
    def room(self) -> Room:
        return self.get(Room, "room")

    @property
    def safety(self) -> Safety:
        return self.get(Safety, "safety")

    @property
    def rules(self) -> Any:
        return self.get(Rules, "rules").values

    @property
    def scene(self) -> Scene | None:
        return self.find(Scene, self.stage.scene)

    @property
    def session(self) -> GameSession | None:
        return self.find(GameSession, self.stage.session)

    @property
    def next_session_number(self) -> int:
        return max((session.number for session in self.all(GameSession)), default=0) + 1

    @property
    def shown_recap(self) -> GameSession | None:
        return self.find(GameSession, self.room.recap)

    @property
    def hunters(self) -> list[Hunter]:
        """All but the retired."""
        return [hunter for hunter in self.all(Hunter) if not hunter.retired]

    @property
    def hunters_tonight(self) -> list[Hunter]:
        return [hunter for hunter in self.hunters if not hunter.away]

    @property
    def foes(self) -> list[Foe]:
        """Those in play, hidden or not."""
        return [foe for foe in self.all(Foe) if foe.in_play]

    @property
    def known_foes(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.revealed]

    def tracker(self, key: str) -> Tracker:
        return self.get(Tracker, key)

    def prompts(self, topic: str, **fields: str) -> list[Prompt]:
        wanted = fields | {"topic": topic}
        return [one for one in self.all(Prompt) if all(getattr(one, name) == wanted[name] for name in wanted)]

    def creature(self, key: str) -> Hunter | Foe | None:
        return self.find(Hunter, key) or self.find(Foe, key)


def log_topic(kind: str, hunter: str) -> str:
    return f"{kind} of {hunter}"


tables: Memo[Table] = Memo(1024)


def table_of(campaign: Campaign) -> Table:
    """The table at the revision of this row or, if it has moved on meanwhile, a later one."""
    known = tables.get(campaign.key)
    if known and known.revision == campaign.revision:
        return known.watched()
    table = _read(campaign)
    # Reading outside a transaction keeps the write lock free, so the revision is checked on both sides instead.
    while (now := Campaign.objects.get(pk=campaign.pk)).revision != table.revision:
        table = _read(now)
    if known:
        table.drawings = _still_true(known, table)
    return tables.put(campaign.key, table).watched()


def _read(campaign: Campaign) -> Table:
    game = RULESETS[campaign.game]
    stored = StoredPiece.objects.filter(campaign=campaign, present=True)
    rows = sorted(stored.values_list("id", "key", "kind", "data"))
    pieces = {key: game.read_piece(kind, data) for _, key, kind, data in rows}
    row_ids = {key: row_id for row_id, key, _, _ in rows}
    return Table(campaign.pk, campaign.key, game, campaign.revision, campaign.name, pieces, row_ids)


def _still_true(old: Table, new: Table) -> dict[Hashable, Drawing]:
    """The drawings that another process's changes have left as they were."""
    touched = {LOG} | ({NAME} if old.title != new.title else set())
    for key, piece in (old.pieces | new.pieces).items():
        if old.pieces.get(key) != new.pieces.get(key):
            touched |= {key, piece.kind}
    return {spot: drawing for spot, drawing in old.drawings.copy().items() if drawing.reads.isdisjoint(touched)}
