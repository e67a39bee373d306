"""Which rolls are attacks, and what a hit marks."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from campaigns.rules.reckoning.damage import Kind, attack_damage
from campaigns.rules.reckoning.traits import SKILL_GROUPS

TrackName = Literal["health", "willpower"]
FIGHTING_SKILLS = ("Brawl", "Melee", "Firearms")


def track_attacked(traits: Collection[str], *, is_armed: bool) -> TrackName | None:
    """The track that a roll against someone attacks, or None if the roll is not an attack."""
    if is_armed or any(skill in traits for skill in FIGHTING_SKILLS):
        return "health"
    return "willpower" if any(skill in traits for skill in SKILL_GROUPS["Social"]) else None


class Blow(NamedTuple):
    track: TrackName
    margin: int
    kind: Kind = "superficial"
    # The rating of the weapon.
    rating: int = 0

    @property
    def is_halved(self) -> bool:
        return (self.track, self.kind) == ("health", "superficial")

    @property
    def amount(self) -> int:
        return attack_damage(self.margin, self.rating, self.kind) if self.track == "health" else self.margin

    @property
    def damage(self) -> str:
        """The damage in words. Only Willpower is named, as Health is the usual track."""
        marks = f"{self.amount} {self.kind.capitalize()}"
        return marks if self.track == "health" else f"{marks} Willpower"

    @property
    def arithmetic(self) -> str:
        if self.track == "willpower":
            return f"margin {self.margin}: {self.damage}"
        return f"margin {self.margin} + {self.rating}{', halved' if self.is_halved else ''}: {self.damage}"
