"""Health and Willpower: marking a track, and healing it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from campaigns.rules.documents import Document

Kind = Literal["superficial", "aggravated"]
MOST_BOXES = 30
WILLPOWER_CAUSES: dict[str, Kind] = {
    "Embarrassment": "superficial",
    "Shaken confidence": "superficial",
    "Social conflict": "superficial",
    "An exposed secret": "aggravated",
    "An attack by a friend or trusted figure": "aggravated",
}


class Track(Document):
    """`sources` says where the boxes come from, so that a change to one source can be undone alone."""

    sources: dict[str, int]
    superficial: Annotated[int, Field(ge=0)] = 0
    aggravated: Annotated[int, Field(ge=0)] = 0

    @model_validator(mode="after")
    def _marks_fit(self) -> Self:
        if self.superficial + self.aggravated > self.boxes:
            raise ValueError(f"more damage is marked than the track's {self.boxes} boxes hold")
        return self

    @property
    def boxes(self) -> int:
        return min(MOST_BOXES, max(1, sum(self.sources.values())))

    @property
    def marks(self) -> list[str]:
        """The mark in each box, worst first. An empty box is ""."""
        empty = self.boxes - self.aggravated - self.superficial
        return ["aggravated"] * self.aggravated + ["superficial"] * self.superficial + [""] * empty

    @property
    def impaired(self) -> bool:
        return self.superficial + self.aggravated == self.boxes

    @property
    def wholly_aggravated(self) -> bool:
        return self.aggravated == self.boxes

    @property
    def is_serious(self) -> bool:
        """Our ruling on a serious injury: every box is marked, and some are Aggravated."""
        return self.impaired and self.aggravated > 0

    def is_worse_than(self, other: "Track") -> bool:
        return self.room_for("superficial") < other.room_for("superficial")

    def room_for(self, kind: Kind) -> int:
        """How much damage the track can take before it is wholly Aggravated."""
        empty = self.boxes - self.superficial - self.aggravated
        return self.superficial + empty * (2 if kind == "superficial" else 1)

    def marked(self, damage: int, kind: Kind) -> "Track":
        """Either kind fills empty boxes first. Each further point turns one Superficial box Aggravated."""
        filled = min(damage, self.boxes - self.superficial - self.aggravated)
        superficial = self.superficial + (filled if kind == "superficial" else 0)
        aggravated = self.aggravated + (filled if kind == "aggravated" else 0)
        turned = min(damage - filled, superficial)
        return self._with(superficial - turned, aggravated + turned)

    def healed(self, superficial: int = 0, aggravated: int = 0) -> "Track":
        return self._with(max(0, self.superficial - superficial), max(0, self.aggravated - aggravated))

    def adjusted(self, superficial: int, aggravated: int) -> "Track":
        """The track with these amounts added. A negative one heals, and does so first, to make room."""
        healed = self.healed(max(0, -superficial), max(0, -aggravated))
        return healed.marked(max(0, aggravated), "aggravated").marked(max(0, superficial), "superficial")

    def converted(self, amount: int) -> "Track":
        """The track with this much Aggravated damage turned Superficial."""
        amount = min(amount, self.aggravated)
        return self._with(self.superficial + amount, self.aggravated - amount)

    def resized(self, source: str, boxes: int) -> "Track":
        """A track that shrinks keeps its worst marks."""
        resized = Track(sources=self.sources | {source: boxes})
        aggravated = min(self.aggravated, resized.boxes)
        return resized._with(min(self.superficial, resized.boxes - aggravated), aggravated)

    def widened(self, boxes: int) -> "Track":
        """The track with boxes that the GM adds or, if negative, removes."""
        return self.resized("extra", self.sources.get("extra", 0) + boxes)

    def grown(self, source: str, most: int) -> "Track":
        """The track with one more box from an Attribute, unless that already gives its most."""
        return self.resized(source, min(self.sources.get(source, 0) + 1, most))

    def _with(self, superficial: int, aggravated: int) -> "Track":
        return Track(sources=self.sources, superficial=superficial, aggravated=aggravated)


def attack_damage(margin: int, weapon: int, kind: Kind) -> int:
    """Margin plus weapon; Superficial damage is halved and rounded up."""
    total = max(0, margin) + weapon
    return (total + 1) // 2 if kind == "superficial" else total


def session_healing(stamina: int, composure: int, resolve: int, ambition: bool) -> dict[str, tuple[int, int]]:
    """The Superficial and Aggravated damage that each track heals when a game session starts."""
    return {"health": (stamina, 0), "willpower": (max(composure, resolve), int(ambition))}


def treatable(aggravated: int, limiting_medicine: int | None) -> int:
    """A pass converts it all, unless the house rule limits that to half the healer's Medicine, rounded up."""
    return aggravated if limiting_medicine is None else min(aggravated, (limiting_medicine + 1) // 2)
