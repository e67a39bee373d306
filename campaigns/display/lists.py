"""The casebook's lists, a part at a time."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Case, Count, QuerySet, When
from django.utils.http import urlencode

from campaigns.casebook import scenes
from campaigns.casebook.reader import Reader, Row
from campaigns.casebook.sections import SECTIONS, Section
from campaigns.models import Listing

ROWS = 40
# Of each section, on the casebook's front and in the GM's index.
FIRST_ROWS = 20
PLAYERS_ORDER = ("foe", "person", "place", "handout", "note", "clue", "scene", "cell", "hunter")

Query = Mapping[str, str]


class Part(NamedTuple):
    """Some of a list, with the addresses of the parts before and after it."""

    items: list[Any]
    total: int
    earlier: str = ""
    later: str = ""


class Shelf(NamedTuple):
    section: Section
    rows: list[Row]
    total: int

    @property
    def is_cut(self) -> bool:
        return self.total > len(self.rows)


def part_of(found: QuerySet[Any], query: Query, name: str = "part") -> Part:
    """`name` is the query's word for which part of this list is wanted."""
    page = Paginator(found, ROWS).get_page(query.get(name))
    earlier, later = (f"casebook?{urlencode({**query, name: str(page.number + step)})}" for step in (-1, 1))
    return Part(list(page), page.paginator.count, earlier * page.has_previous(), later * page.has_next())


def rows_of(reader: Reader, found: QuerySet[Listing], query: Query, name: str = "part") -> Part:
    part = part_of(found, query, name)
    return part._replace(items=reader.with_news(reader.rows(part.items)))


def in_section(reader: Reader, section: str) -> QuerySet[Listing]:
    if section == "scene":
        return scenes.in_order(reader)
    # Most clues have no title to sort by.
    return (
        reader.listings().filter(section=section).order_by(*(["-pk"] if section == "clue" else [reader.by_title, "pk"]))
    )


def shelves(reader: Reader) -> list[Shelf]:
    """The start of each section. A player's begins with what is new, so that none of that is out of sight."""
    counts = dict(reader.listings().values_list("section").annotate(Count("pk")))
    order = [word for word in SECTIONS if word != "jotting"] if reader.viewer.is_gm else PLAYERS_ORDER
    return [
        Shelf(SECTIONS[word], _first_rows(reader, word, counts[word]), counts[word]) for word in order if word in counts
    ]


def _first_rows(reader: Reader, section: str, count: int) -> list[Row]:
    found = in_section(reader, section)
    if reader.viewer.is_gm:
        return scenes.around_now(reader, FIRST_ROWS) if section == "scene" else reader.rows(found[:FIRST_ROWS])
    if count > FIRST_ROWS:
        is_new = Case(When(pk__in=reader.unread().values("pk"), then=0), default=1)
        found = found.order_by(is_new, *found.query.order_by)
    return reader.with_news(reader.rows(found[:FIRST_ROWS]))
