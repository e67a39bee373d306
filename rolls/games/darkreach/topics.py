"""The topics of Darkreach's own prompts, and its picks, which a call holds."""

from typing import Annotated

from pydantic import Field

from campaigns.core.journal.kinds import HUNTER_ROLL
from campaigns.core.journal.topics import RollTerms
from campaigns.core.state.picks import Picks
from campaigns.core.state.prompts import Topic
from campaigns.core.state.viewers import EVERYONE
from campaigns.core.util.keys import Key, KeyOrNone
from campaigns.rules.documents import OpenDict


class StoredStakes(OpenDict, total=False):
    threat: str
    harm: int
    status: str


class SkillPicks(Picks, total=False):
    skill: str
    knack: str
    # A form gives the Tier as text, which is empty to mean the foe's or the scene's Tier.
    tier: Annotated[int | str, Field(union_mode="left_to_right")]
    knack_ruling: str
    stakes: StoredStakes


class OpportunityTerms(RollTerms, total=False):
    earned_by: str
    defied: bool


class StakesTerms(RollTerms):
    outcome: str
    stakes: StoredStakes


class BlowTerms(RollTerms):
    foe: Key
    doubled: bool


class MotivationTerms(RollTerms):
    foe: KeyOrNone


OPPORTUNITY = Topic("opportunity", OpportunityTerms, for_gm=False, audience=EVERYONE, about=(HUNTER_ROLL,))
STAKES = Topic("stakes", StakesTerms, about=(HUNTER_ROLL,))
BLOW = Topic("harm-offered", BlowTerms, about=(HUNTER_ROLL,), is_for_any_pass=True)
CLUE_OWED = Topic("clue-owed", RollTerms, about=(HUNTER_ROLL,))
MOTIVATION_OWED = Topic("motivation-owed", MotivationTerms, about=(HUNTER_ROLL,))
