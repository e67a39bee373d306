"""Checking the things that wait, answered ones too, since an undo makes them wait again."""

from typing import Any

from pydantic import ConfigDict, TypeAdapter, with_config
from typing_extensions import TypedDict

from campaigns.rules.tests import Face
from campaigns.state.notices import PRESENTERS
from campaigns.state.pieces import Key, Prompt
from campaigns.state.roll_record import FOE_ROLL, HUNTER_ROLL
from campaigns.transfer.contents import JUDGED_ROLLS, Contents, place_of_piece
from campaigns.transfer.reading import WHOLE_NUMBER, naming, quoted, require
from campaigns.transfer.records import DamageKind, WeaponRating

# The topics whose answer follows an entry, with the kinds that it may be of.
FOLLOWS = {
    **dict.fromkeys(("private", "opportunity", "stakes", "clue-owed", "motivation-owed"), (HUNTER_ROLL,)),
    **dict.fromkeys(("choice", "consequence", "difficulty"), (HUNTER_ROLL,)),
    "hit": (FOE_ROLL,),
    "message": ("message",),
}


@with_config(ConfigDict(extra="allow"))
class Picks(TypedDict, total=False):
    pool: str
    first: str
    second: str
    skill: str
    foe: str
    knack_ruling: str
    tier: int
    modifier: int


@with_config(ConfigDict(extra="allow"))
class Terms(TypedDict, total=False):
    """The type of each term. Which of them a topic needs comes out when its notice is drawn."""

    special: list[Face]
    margin: int
    asked: list[Key]
    picks: Picks
    call: str
    why: str
    how: str
    text: str
    weapon: str
    rating: WeaponRating
    kind: DamageKind
    earned_by: str
    defied: bool


_TERMS = TypeAdapter(Terms)


def check_prompts(contents: Contents) -> None:
    for key, prompt in contents.pieces.items():
        if isinstance(prompt, Prompt):
            with naming(place_of_piece(prompt)):
                _check(contents, prompt)
                contents.pieces[key] = prompt.model_copy(update={"terms": typed_terms(prompt.terms)})


def _check(contents: Contents, prompt: Prompt) -> None:
    require(prompt.topic in PRESENTERS, f"nothing waits under the topic {quoted(prompt.topic)}.")
    contents.require_audience(prompt.audience)
    if prompt.hunter or not prompt.for_gm:
        contents.require_hunter(prompt.hunter)
    if prompt.entry or prompt.topic in FOLLOWS:
        contents.require_entry(prompt.entry, JUDGED_ROLLS if prompt.topic == "call" else FOLLOWS.get(prompt.topic, ()))


def typed_terms(raw: dict[str, Any]) -> dict[str, Any]:
    terms: dict[str, Any] = raw | dict(_TERMS.validate_python(raw))
    if "picks" in terms:
        picks = terms["picks"] = raw["picks"] | terms["picks"]
        if "opposed" in picks:
            picks["difficulty"] = WHOLE_NUMBER.validate_python(picks["difficulty"])
        if "stakes" in picks:
            picks["stakes"] = _with_harm(picks["stakes"])
    if "stakes" in terms:
        terms["stakes"] = _with_harm(terms["stakes"])
    return terms


def _with_harm(stakes: dict[str, Any]) -> dict[str, Any]:
    return stakes | {"harm": WHOLE_NUMBER.validate_python(stakes.get("harm", 0))}
