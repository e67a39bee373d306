"""What a game must supply. The shared code knows a game through these two classes and its templates alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms

from campaigns.models import Entry
from campaigns.rules.documents import Document
from campaigns.rules.tests import Test, Verdict
from campaigns.state import pieces
from campaigns.state.notices import Button, Notice
from campaigns.state.pieces import Foe, Hunter, Piece, Rules, Scene
from campaigns.state.roll_record import Roll

if TYPE_CHECKING:
    from campaigns.forms.creation import CreationForm
    from campaigns.journal.change import Change
    from campaigns.state.table import Table

Fields = dict[str, forms.Field]
# What the roller and the GM's call chose, by field name.
Picks = Mapping[str, Any]
# The numbers behind a pool that the roller did not choose. The Roll form carries those that it showed.
Standing = Mapping[str, int]


class Option(NamedTuple):
    """One real way to answer a call. `words` follow the number of dice: "with Drive"."""

    words: str
    picks: Picks


class Rolling(ABC):
    """How a game's hunters roll."""

    test_type: type[Test]
    # For a game whose dice show symbols: the face that each stands for, on ordinary dice and on the second colour.
    symbols: Mapping[str, int] = {}
    special_symbols: Mapping[str, int] = {}
    special_name = ""
    # The game's fields of the Roll form that go back to their initial values after each roll.
    picks_of_one_roll: Sequence[str] = ()
    # The game's own kinds of call, offered beside the plain one.
    other_calls: Sequence[Button] = ()

    @abstractmethod
    def fields(self, table: "Table", hunter: Hunter, picks: Picks) -> Fields:
        """The Roll form. Its initial values make a valid roll. `picks` are not checked yet."""

    @abstractmethod
    def standing(self, table: "Table", hunter: Hunter, picks: Picks) -> Standing: ...

    @abstractmethod
    def test(self, table: "Table", hunter: Hunter, picks: Picks, standing: Standing) -> Test: ...

    @abstractmethod
    def follow(self, change: "Change", entry: Entry) -> None:
        """Apply what the rules say follows from a roll."""

    def spend(self, change: "Change", hunter: Hunter, test: Any) -> None:  # noqa: B027
        """Use up what the roll cost, whatever its result."""

    def same_outcome(self, change: "Change", old: Roll, new: Roll) -> bool:
        """Whether a correction or reroll leaves all that followed in place. If not, `follow` runs again."""
        return False

    def restate(self, change: "Change", entry: Entry) -> None:  # noqa: B027
        """After such a change, bring up to date whatever else holds the roll's numbers."""

    def as_answer(self, own: Any, called: Any) -> Test | None:
        """The test to throw if the player's `own` is the one that they were `called` for, and otherwise None."""
        return called if (own.terms, own.odds()) == (called.terms, called.odds()) else None

    def verdict(self, roll: Roll) -> Verdict:
        """How the card reads, once the roller has chosen."""
        return roll.verdict

    def moment(self, roll: Roll) -> str:
        return "critical" if roll.verdict.critical else ""

    def rules_anchor(self, roll: Roll) -> str:
        """The part of the rules page that the card's outcome links to."""
        return "critical" if roll.verdict.critical else "test"

    def card_buttons(self, entry: Entry, roll: Roll) -> Sequence[Button]:
        """The GM's buttons on a card. They may depend on the entry alone."""
        return ()

    def call_fields(self, table: "Table") -> Fields:
        """What the GM may fix in a call. A value that is left empty stays the roller's choice."""
        return {}

    def called(self, table: "Table", values: Picks) -> Picks:
        """The picks that a call fixes, from the cleaned `call_fields`."""
        return {}

    def describe_call(self, table: "Table", terms: Picks) -> str:
        return "Any roll"

    def options(self, table: "Table", hunter: Hunter, terms: Picks) -> Sequence[Option]:
        return ()

    def correction_fields(self, hunter: Hunter | None, roll: Roll) -> Fields:
        """The fields of the test that the GM may correct, with their present values. A foe's has no hunter."""
        return {}

    def corrections(self, test: Any, values: Picks) -> Picks:
        """The test's new fields, from the cleaned `correction_fields`."""
        return values


class Game(ABC):
    key: str
    name: str
    blurb: str
    sheet_type: type[Document]
    foe_sheet_type: type[Document]
    challenge_type: type[Document]
    rules_type: type[Document]
    # Each tracker's key, with its first value and its highest.
    trackers: Mapping[str, tuple[int, int]]
    rolling: Rolling
    creation_form: type["CreationForm"]
    rounds_name = "Rounds"
    rounds_hint = "Count rounds, and mark who has acted"
    # The house rules under "core rules only", where they differ from the defaults.
    core_rules: Mapping[str, Any] = {}

    @abstractmethod
    def demo(self) -> tuple[str, Sequence[Piece]]:
        """A ready campaign: its name, and its hunters, scenes, foes and clues."""

    def house_rule_fields(self) -> Fields:
        """A field for each field of `rules_type`; and so on below."""
        return {}

    def challenge_fields(self) -> Fields:
        return {}

    def foe_fields(self) -> Fields:
        return {}

    def tracker_floor(self, table: "Table") -> int:
        return 0

    def inbox(self, table: "Table") -> Sequence[Notice]:
        """What waits for the GM because of how the table stands, rather than as a stored prompt."""
        return ()

    def session_start_fields(self, table: "Table") -> Fields:
        return {}

    def session_start_preview(self, table: "Table", values: Picks) -> Sequence[str]:
        return ()

    def start_session(self, change: "Change", values: Picks) -> None:  # noqa: B027
        """What the rules do when a game session starts."""

    def session_end_fields(self, table: "Table") -> Fields:
        return {}

    def end_session(self, change: "Change", values: Picks) -> None:  # noqa: B027
        """What the rules do when a game session ends."""

    def template(self, name: str) -> list[str]:
        """A game's folder of templates comes before the shared one of the same name."""
        return [f"games/{self.key}/{name}", f"games/shared/{name}"]

    def read_piece(self, kind: str, data: Mapping[str, Any]) -> Piece:
        return self.piece_types[kind].model_validate(data)

    @cached_property
    def piece_types(self) -> dict[str, type[Piece]]:
        plain = (pieces.Clue, pieces.Clock, pieces.Tracker, pieces.Event, pieces.Prompt, pieces.GameSession)
        single = (pieces.Stage, pieces.Notepad, pieces.Safety, pieces.Room)
        parts = {Hunter: self.sheet_type, Foe: self.foe_sheet_type, Scene: self.challenge_type, Rules: self.rules_type}
        own = [_filled_in(generic, part) for generic, part in parts.items()]
        return {piece_type.kind: piece_type for piece_type in (*plain, *single, *own)}

    @cached_property
    def roll_type(self) -> type[Roll]:
        roll_type: type[Roll] = _filled_in(Roll, self.rolling.test_type)
        return roll_type


def _filled_in(generic: Any, part: type[Document]) -> Any:
    return generic[part]


GAMES: dict[str, Game] = {}


def register_game(game: Game) -> None:
    GAMES[game.key] = game


def find_game(key: str) -> Game:
    return GAMES[key]
