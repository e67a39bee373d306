"""Finding things in the casebook, each reader within what they may see."""

from django.db.models import Case, Q, QuerySet, When

from campaigns.basics.folding import folded, search_terms
from campaigns.casebook.facts import NAMES
from campaigns.casebook.reader import LINKS, PUBLIC_LINKS, Reader
from campaigns.models import Listing, Tie
from campaigns.models.listing import Role
from campaigns.writing.links import Link


def search(reader: Reader, query: str) -> QuerySet[Listing]:
    """Every word must be found. Those that have them all in their title come first."""
    terms, found = search_terms(query), reader.listings()
    if not terms:
        return found.none()
    if reader.viewer.is_gm:
        return _title_first(reader, found.filter(*(Q(gm_words__contains=term) for term in terms)), terms)
    # Links are read one by one, so the database first leaves out whatever cannot have all the words.
    links = {term: _links_that_may_read(reader, term) for term in terms}
    likely = found.filter(*(Q(public_words__contains=term) | Q(pk__in=links[term].values("listing")) for term in terms))
    for term in terms:
        in_doubt = links[term].filter(listing__in=likely.exclude(public_words__contains=term))
        found = found.filter(Q(public_words__contains=term) | Q(pk__in=_with_a_link_that_reads(reader, in_doubt, term)))
    return _title_first(reader, found, terms)


def by_title(reader: Reader, query: str) -> QuerySet[Listing]:
    """What `[[` offers. The GM finds a page by any of its names."""
    terms, found = search_terms(query), reader.listings().exclude(title="")
    for term in terms:
        roles = [role for role in NAMES if role != Role.FILE] if reader.viewer.is_gm else [Role.PUBLIC_NAME]
        found = found.filter(pk__in=reader.ties(roles, target__contains=term.strip("#")).values("listing"))
    return _title_first(reader, found, terms) if terms else found.order_by(reader.by_title, "pk")


def _title_first(reader: Reader, found: QuerySet[Listing], terms: list[str]) -> QuerySet[Listing]:
    title, whole = reader.by_title, " ".join(terms)
    closeness = Case(
        When(Q((title, whole)), then=0),
        When(Q((f"{title}__startswith", whole)), then=1),
        When(Q(*((f"{title}__contains", term) for term in terms)), then=2),
        When(Q((title, "")), then=4),
        default=3,
    )
    return found.order_by(closeness, title, "pk")


def _links_that_may_read(reader: Reader, term: str) -> QuerySet[Tie]:
    """A link with no label reads as it is written, or as its page's public name."""
    named = reader.ties([Role.PUBLIC_NAME], target__contains=term).values("listing")
    may_read_so = Q(target__contains=term) | Q(target__in=reader.ties(NAMES, listing__in=named).values("target"))
    return reader.ties([Role.BARE_LINK]).filter(may_read_so)


def _with_a_link_that_reads(reader: Reader, ties: QuerySet[Tie], term: str) -> list[int]:
    links = [
        (row, author, Link(written))
        for row, author, written in ties.values_list("listing", "listing__author", "written")
    ]
    reader.look_up(link for _, _, link in links)
    return list({row for row, author, link in links if term in folded(reader.words_of(link, author))})


def mentioning(reader: Reader, key: str) -> QuerySet[Listing]:
    """Those whose text, as far as this reader may read it, links to a page."""
    # In steps. Just after an import PostgreSQL thinks the tables empty, and would join them for minutes.
    names = list(reader.ties(NAMES, listing__key=key).values_list("target", flat=True))
    ties = reader.ties(LINKS if reader.viewer.is_gm else PUBLIC_LINKS, target__in=names)
    links = list(ties.values_list("listing", "written", "listing__author"))
    ways = {(written, author): Link(written) for _, written, author in links}
    reader.look_up(ways.values())
    leading = {way for way, link in ways.items() if (lead := reader.lead_of(link, way[1])) and lead.key == key}
    found = reader.listings().filter(pk__in={row for row, written, author in links if (written, author) in leading})
    return found.exclude(key=key).exclude(home=key).order_by(reader.by_title, "pk")
