"""A menu about one thing. It has at most nine items, so the rest stands in parts that are one level down."""

from typing import ClassVar

from campaigns.core.actions.base import Panel
from campaigns.core.state.notices import Button


class ShortMenu(Panel):
    # The query's `part` may name one of these. Without it, the menu shows its top level.
    parts: ClassVar[tuple[str, ...]] = ()
    # What the GM has written about the thing, drawn, which stands beside the menu.
    text = ""

    @property
    def part(self) -> str:
        return part if (part := self.args.get("part", "")) in self.parts else ""

    def to_part(self, label: str, part: str, icon: str) -> Button:
        about = {name: value for name, value in self.args.items() if name != "part"}
        return Button(label, self.name, about | {"part": part} if part else about, opens=True, icon=icon, style="leads")

    @property
    def back(self) -> Button:
        return self.to_part("", "", "chevron")._replace(style="quiet back", name="Back")
