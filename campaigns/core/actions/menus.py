"""The further menus behind the campaign's name. Each feature lists its own items, and a menu holds at most nine."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from campaigns.core.state.table import Table


class Heading(StrEnum):
    PLAY = "Prep and records"
    PEOPLE = "Hunters and seats"
    KEEPING = "Settings and files"


class MenuItem(NamedTuple):
    """It opens the dialog of an `action`, or else leads to an `address`."""

    label: str
    icon: str
    action: str
    address: str
    opens_a_tab: bool


_items: list[tuple[Heading, int, str | Callable[[Table], str], MenuItem]] = []


def menu_item(
    heading: Heading,
    label: str | Callable[[Table], str],
    icon: str,
    *,
    action: str = "",
    address: str = "",
    opens_a_tab: bool = False,
    order: int = 50,
) -> None:
    """A label may depend on the table. If it is then empty, the item is left out."""
    _items.append((heading, order, label, MenuItem("", icon, action, address, opens_a_tab)))


def menu_of(table: Table) -> dict[Heading, list[MenuItem]]:
    menu: dict[Heading, list[MenuItem]] = {heading: [] for heading in Heading}
    for heading, _, label, item in sorted(_items, key=lambda listed: listed[1]):
        if words := label if isinstance(label, str) else label(table):
            menu[heading].append(item._replace(label=words))
    return menu
