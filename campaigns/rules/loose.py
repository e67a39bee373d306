"""A handful of d10s that no rule judges."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from campaigns.rules.documents import Line
from campaigns.rules.judging import Die, Term, Test, Throw, Verdict

MOST_DICE = 50


class LooseTest(Test):
    count: Annotated[int, Field(ge=1, le=MOST_DICE)]
    purpose: Line = ""

    @property
    def title(self) -> str:
        return self.purpose or "Loose dice"

    @property
    def terms(self) -> tuple[Term, ...]:
        return (Term("d10 ×", self.count),)

    @property
    def dice(self) -> tuple[int, int]:
        return self.count, 0

    def judge(self, throw: Throw) -> Verdict:
        dice = tuple(Die(face, counts=True) for face in throw.faces)
        return Verdict("loose", f"Total {sum(throw.faces)}", dice, passed=None)

    def odds(self) -> dict[str, Fraction]:
        return {}

    def chance_to_pass(self) -> None:
        return None
