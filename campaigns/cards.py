"""A log entry as a card. It depends on the entry alone, so a card is sent again only when its entry changes."""

from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaigns.buttons import draw_button
from campaigns.games.base import Game
from campaigns.memo import Memo
from campaigns.models import Entry
from campaigns.notices import Button
from campaigns.pieces import GM_ONLY
from campaigns.rendering import render
from campaigns.roll import HUNTER_ROLL, Roll, roll_of
from campaigns.rules.tests import Verdict
from campaigns.viewers import Viewer

OUTCOME_ICONS = {"win": "full", "fail": "failure"}


class Card(NamedTuple):
    """What every reader of an entry sees of it."""

    tag: str
    attributes: SafeString
    body: SafeString
    roll: Roll | None


drawn: Memo[Card] = Memo(4096)


def card_of(game: Game, entry: Entry) -> Card:
    content = (game.key, entry.key, entry.kind, entry.text, entry.audience, entry.void, entry.replaced)
    key = (*content, repr(entry.data))
    return drawn.get(key) or drawn.put(key, _draw(game, entry))


def draw_card(game: Game, entry: Entry, viewer: Viewer, id_prefix: str = "entry", extra: str = "") -> SafeString:
    tag, attributes, body, roll = card_of(game, entry)
    tools = _tools(game, entry, roll, viewer) if id_prefix == "entry" else ""
    body = mark_safe(body.replace("<!--id-->", f"{id_prefix}-{entry.key}"))
    return format_html(
        '<{0} id="{1}-{2}" {3}>{4}{5}{6}</{0}>', tag, id_prefix, entry.key, attributes, body, tools, extra
    )


def verdict_of(game: Game, entry: Entry, roll: Roll) -> Verdict:
    return game.rolling.verdict(roll) if entry.kind == HUNTER_ROLL else roll.verdict


def sentence(game: Game, entry: Entry) -> str:
    """The card as a screen reader says it, and as a recap tells it."""
    parts = [entry.text, entry.data.get("body", "")]
    if "roll" in entry.data:
        verdict = verdict_of(game, entry, roll_of(game, entry))
        parts = [f"{entry.text}: {verdict.label}", verdict.detail]
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in (*parts, *_lines(entry)) if part)


def searchable_words(game: Game, entry: Entry) -> str:
    return sentence(game, entry).casefold()


def _lines(entry: Entry) -> list[str]:
    """A roll's own consequences give way to those of the entry that revises it."""
    lines: list[str] = entry.data.get("lines", [])
    return [] if entry.replaced and "roll" in entry.data else lines


def _draw(game: Game, entry: Entry) -> Card:
    roll = roll_of(game, entry) if "roll" in entry.data else None
    struck = entry.void or (entry.replaced and not (roll or entry.revises or entry.data.get("stays")))
    classes = ["roll" if roll else "note", *["is-private"] * bool(entry.audience), *["is-undone"] * struck]
    attributes = {"class": " ".join(classes), "data-kind": entry.kind, "data-say": sentence(game, entry)}
    context = {"entry": entry, "lines": _lines(entry), "game": game, "gm_only": entry.audience == GM_ONLY}
    moment = entry.data.get("moment", "")
    if roll:
        verdict = verdict_of(game, entry, roll)
        attributes["data-outcome"] = verdict.outcome
        moment = game.rolling.moment(roll) if entry.kind == HUNTER_ROLL else ""
        context |= _roll_context(game, entry, roll, verdict)
    if moment:
        attributes["data-moment"] = moment
    body = render("cards/roll.html" if roll else "cards/note.html", context | {"struck": struck})
    return Card("article" if roll else "div", format_html_join(" ", '{}="{}"', attributes.items()), body, roll)


def _roll_context(game: Game, entry: Entry, roll: Roll, verdict: Verdict) -> dict[str, object]:
    ordinary, special = (", ".join(map(str, faces)) for faces in (roll.throw.faces, roll.throw.special))
    return {
        "roll": roll,
        "verdict": verdict,
        "outcome_icon": "critical" if verdict.critical and verdict.outcome == "win" else _icon(verdict.outcome),
        "faces_label": f"Rolled {ordinary}." + f" {game.rolling.special_name} dice: {special}." * bool(special),
        "first_dice": roll.first_throw and roll.test.judge(roll.first_throw).dice,
        "symbols": bool(game.rolling.symbols),
        "anchor": game.rolling.rules_anchor(roll) if entry.kind == HUNTER_ROLL else "test",
    }


def _icon(outcome: str) -> str:
    return OUTCOME_ICONS.get(outcome, outcome)


def _tools(game: Game, entry: Entry, roll: Roll | None, viewer: Viewer) -> str:
    about, heading = {"entry": entry.key}, f"title-entry-{entry.key}"
    if not viewer.is_gm:
        shareable = entry.kind == "message" and entry.audience and not (entry.void or entry.data["state"]["shared"])
        return _row(
            "roll-tools", [Button("Share", "share-message", about, style="quiet")] if shareable else [], heading
        )
    if entry.void:
        restore = Button("Restore", "restore", about, style="quiet", icon="restore")
        return _row("roll-action", [restore] if entry.undone else [], heading)
    more = []
    if roll and entry.kind == HUNTER_ROLL:
        more.append(Button("Correct", "correct", about, opens=True, style="quiet"))
    if roll and entry.audience:
        more.append(Button("Reveal", "reveal-roll", about, style="quiet"))
    if roll and not roll.held:
        more.extend(game.rolling.card_buttons(entry, roll))
    secrets = format_html_join(
        "", '<p class="secret-line">{}</p>', ((line,) for line in entry.data.get("gm_lines", ()))
    )
    undo = _row("roll-action", [Button("Undo", "undo", about, style="quiet", icon="undo")], heading)
    return mark_safe(secrets + undo + _row("roll-tools", more, heading))


def _row(class_name: str, buttons: list[Button], heading: str) -> str:
    drawn = "".join(draw_button(button._replace(described_by=heading)) for button in buttons)
    return drawn and format_html('<div class="{}">{}</div>', class_name, mark_safe(drawn))
