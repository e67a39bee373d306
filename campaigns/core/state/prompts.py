"""The things that wait for someone, and the topics that they wait under."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Generic, cast

from pydantic import AfterValidator, ValidationInfo, model_validator
from typing_extensions import TypeVar

from campaigns.core.state.pieces import Piece, piece_kind
from campaigns.core.state.viewers import GM_ONLY, audience_by_default
from campaigns.core.util.keys import Key, KeyOrNone
from campaigns.core.util.registry import Registry, StoredWord
from campaigns.rules.documents import Name, OpenDict

Terms = TypeVar("Terms", bound=OpenDict)
TOPICS: "Registry[str, Topic[Any]]" = Registry("topic")


def _in_the_file(key: str, info: ValidationInfo) -> str:
    if info.context is not None and key not in info.context["hunters"]:
        raise ValueError(f"it names the hunter “{key}”, who is not in the file")
    return key


# An import checks that such a key is a hunter's.
HunterKey = Annotated[Key, AfterValidator(_in_the_file)]


@piece_kind
class Prompt(Piece):
    """A thing that waits for someone: for its hunter's player or, if `for_gm`, for the GM alone."""

    kind = "prompt"
    public_names = ("topic", "hunter", "for_gm", "audience", "entry", "terms")

    topic: Name
    hunter: KeyOrNone = ""
    for_gm: bool = True
    audience: KeyOrNone = GM_ONLY
    entry: KeyOrNone = ""
    terms: dict[str, Any] = {}

    @model_validator(mode="before")
    @classmethod
    def _as_its_topic_declares(cls, given: Any) -> Any:
        if isinstance(given, dict) and (topic := TOPICS.get(str(given.get("topic")))):
            audience = audience_by_default(topic.audience, given.get("hunter", ""))
            return {"for_gm": topic.for_gm, "audience": audience} | given
        return given


@dataclass(frozen=True, eq=False, repr=False)
class Topic(StoredWord, Generic[Terms]):
    """Its prompts wait for the GM, and are the GM's alone, unless it says otherwise."""

    word: str
    terms_type: type[Terms]
    _: KW_ONLY
    # Who answers: the GM, or else the player of the prompt's hunter.
    for_gm: bool = True
    # Who may know that it waits.
    audience: str = GM_ONLY
    # The kinds of entry that a prompt's `entry` may name, and whether it can do without one.
    about: tuple[str, ...] = ()
    may_stand_alone: bool = False
    # Any pass of its roll earns it, so it and its answer stay when one pass is corrected into another.
    is_for_any_pass: bool = False
    # False for a topic about who sits where, which means nothing on another server.
    is_exported: bool = True
    # False for one that only has to be read, so that nobody is shown as waiting for its player.
    holds_up_play: bool = True

    def __post_init__(self) -> None:
        TOPICS.declare(self.word, self)

    @property
    def needs_entry(self) -> bool:
        return bool(self.about) and not self.may_stand_alone

    def prompt(self, terms: Terms, *, hunter: str = "", entry: str = "") -> Prompt:
        """Raises ValueError for a prompt that an import would refuse, so that none is ever stored."""
        if (self.needs_entry and not entry) or not (self.for_gm or hunter):
            raise ValueError(f"A prompt under the topic {self.word!r} lacks its entry or its hunter.")
        return Prompt(topic=self.word, terms=dict(terms), hunter=hunter, entry=entry)

    def terms(self, prompt: Prompt) -> Terms:
        return cast(Terms, prompt.terms)
