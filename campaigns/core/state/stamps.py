"""A random word for each viewer, which changes when their page does and at no other time.

A page that comes back with its stamp is current, and need not be drawn. The revision could not serve: a jump in it
would betray a secret, and a restored backup uses its numbers again.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple


class Stamps(NamedTuple):
    """Most changes reach every viewer, so `older` lists only the viewers whom the last change did not reach."""

    newest: str = ""
    older: Mapping[str, str] = {}

    def of(self, label: str) -> str:
        return self.older.get(label, self.newest)

    def after(self, newest: str, labels: Iterable[str], told: Collection[str]) -> "Stamps":
        return Stamps(newest, {label: self.of(label) for label in labels if label not in told})
