"""The hits of one group's attack wait in the GM's inbox as one row."""

from collections import defaultdict

from campaigns.core.rendering.presenters import notice_of
from campaigns.core.state.notices import Button, Notice
from campaigns.core.state.prompts import Prompt
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import GM
from campaigns.core.util.keys import fingerprint

Hits = list[tuple[Prompt, Notice]]


def _by_volley(table: Table) -> dict[str, Hits]:
    """Hits from private rolls are left out, because a single card reports all the hits that are applied together."""
    found: dict[str, Hits] = defaultdict(list)
    for prompt in table.all(Prompt):
        is_of_a_volley = prompt.for_gm and "volley" in prompt.terms and not prompt.audience
        if is_of_a_volley and (notice := notice_of(table, prompt, GM)) and notice.gist:
            found[prompt.terms["volley"]["key"]].append((prompt, notice))
    return found


def hits_of(table: Table, volley_key: str) -> Hits:
    return _by_volley(table)[volley_key]


def stated(hits: Hits) -> str:
    return fingerprint([(notice.key, notice.gist) for _, notice in hits])


def with_hits_gathered(table: Table, notices: list[Notice]) -> list[Notice]:
    """Replaces the hits of each volley with one row, in the place of the first of them."""
    rows = {notice.key: _row(hits) for hits in _by_volley(table).values() if len(hits) > 1 for _, notice in hits}
    gathered = (rows.get(notice.key, notice) for notice in notices)
    return list({notice.key or place: notice for place, notice in enumerate(gathered)}.values())


def _row(hits: Hits) -> Notice:
    volley, parts = hits[0][0].terms["volley"], [notice for _, notice in hits]
    apply = Button(
        f"Apply all {len(hits)}", "apply-hits", {"volley": volley["key"], "stated": stated(hits)}, style="solid"
    )
    detail = " · ".join(notice.gist for notice in parts)
    return Notice(f"{volley['name']} hit {len(hits)} times", detail, [apply], "harm", True, volley["key"], parts=parts)
