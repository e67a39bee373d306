"""A log entry as a card. It depends on the entry alone, so a card is sent again only when its entry changes."""

from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaigns.basics.folding import folded
from campaigns.basics.memo import Memo
from campaigns.display.buttons import draw_button
from campaigns.display.rendering import render
from campaigns.models import Entry
from campaigns.rules.tests import Verdict, count_dice
from campaigns.seam.game import Game
from campaigns.state.notices import Button
from campaigns.state.pieces import GM_ONLY
from campaigns.state.roll_record import FOE_ROLL, HUNTER_ROLL, Roll, roll_of
from campaigns.state.viewers import Viewer

OUTCOME_ICONS = {"win": "full", "fail": "failure"}


class Card(NamedTuple):
    """An entry as it is drawn for the GM, for anyone else who may see it, and beside its roller's thumb."""

    for_gm: SafeString
    for_others: SafeString
    tag: str
    attributes: str
    body: str


drawn: Memo[Card] = Memo(2048)


def card_of(game: Game, entry: Entry) -> Card:
    state = (entry.audience, entry.undone, entry.void, entry.replaced, entry.revises)
    key = (game.key, entry.key, entry.kind, entry.text, state, repr(entry.data))
    return drawn.get(key) or drawn.put(key, _draw(game, entry))


def draw_card(game: Game, entry: Entry, viewer: Viewer) -> SafeString:
    card = card_of(game, entry)
    return card.for_gm if viewer.is_gm else card.for_others


def draw_copy(game: Game, entry: Entry, extra: SafeString) -> SafeString:
    """The roller's own copy, whose id is not the log's."""
    card = card_of(game, entry)
    return _wrapped(card.tag, card.attributes, card.body + extra, f"latest-{entry.key}")


def _wrapped(tag: str, attributes: str, body: str, card_id: str) -> SafeString:
    return mark_safe(f'<{tag} id="{escape(card_id)}" {attributes}>{body.replace("<!--id-->", escape(card_id))}</{tag}>')


def verdict_of(game: Game, entry: Entry, roll: Roll) -> Verdict:
    return game.rolling.verdict(roll) if entry.kind in (HUNTER_ROLL, FOE_ROLL) else roll.verdict


def sentence(game: Game, entry: Entry) -> str:
    """The card as a screen reader says it, and as a recap tells it."""
    parts = [entry.text, entry.data.get("body", "")]
    if "roll" in entry.data:
        roll = roll_of(game, entry)
        verdict = verdict_of(game, entry, roll)
        parts = [f"{roll.headline if roll.corrected else entry.text}: {verdict.label}", verdict.detail]
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in (*parts, *_lines(entry)) if part)


def searchable_words(game: Game, entry: Entry) -> str:
    """All that the card shows to its whole audience."""
    terms = [term.label for term in roll_of(game, entry).test.terms] if "roll" in entry.data else []
    return folded(" ".join((sentence(game, entry), _why(entry), *terms)))


def _why(entry: Entry) -> str:
    """Players still see an undone roll, but not the words of its call, which may be an undone secret."""
    return "" if entry.void else str(entry.data.get("detail", ""))


def _lines(entry: Entry) -> list[str]:
    """A roll's own consequences give way to those of the entry that revises it."""
    if entry.replaced and "roll" in entry.data:
        return list(entry.data["roll"].get("consequences", ()))
    return list(entry.data.get("lines", ()))


def _draw(game: Game, entry: Entry) -> Card:
    roll = roll_of(game, entry) if "roll" in entry.data else None
    struck = entry.is_struck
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
    tag, card_id = "article" if roll else "div", f"entry-{entry.key}"
    written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
    for_gm = _wrapped(tag, written, body + _gm_tools(game, entry, roll), card_id)
    return Card(for_gm, _wrapped(tag, written, body + _player_tools(entry), card_id), tag, written, body)


def _roll_context(game: Game, entry: Entry, roll: Roll, verdict: Verdict) -> dict[str, object]:
    ordinary, special = (", ".join(map(str, faces)) for faces in (roll.throw.faces, roll.throw.special))
    return {
        "roll": roll,
        "why": _why(entry),
        "verdict": verdict,
        "outcome_icon": "critical" if verdict.critical and verdict.outcome == "win" else _icon(verdict.outcome),
        "faces_label": f"Rolled {ordinary}." + f" {game.rolling.special_name} dice: {special}." * bool(special),
        "first_dice": roll.first_throw and roll.test.judge(roll.first_throw).dice,
        "entered": _entered_words(roll),
        "symbols": bool(game.rolling.symbols),
        "anchor": game.rolling.rules_anchor(roll) if entry.kind == HUNTER_ROLL else "test",
    }


def _entered_words(roll: Roll) -> str:
    own = len(roll.throw.faces + roll.throw.special) - len(roll.thrown_here)
    if not (roll.entered and own):
        return ""
    if roll.thrown_here:
        return f"{count_dice(own)} entered, {len(roll.thrown_here)} thrown here"
    return "Real dice, entered"


def _icon(outcome: str) -> str:
    return OUTCOME_ICONS.get(outcome, outcome)


def _player_tools(entry: Entry) -> str:
    shareable = entry.kind == "message" and entry.audience and not (entry.void or entry.data["state"]["shared"])
    return _row("roll-tools", entry, [Button("Share", "share-message", {"entry": entry.key})] if shareable else [])


def _gm_tools(game: Game, entry: Entry, roll: Roll | None) -> str:
    about = {"entry": entry.key}
    if entry.void:
        return _row("roll-action", entry, [Button("Restore", "restore", about, icon="restore")] if entry.undone else [])
    more = []
    if entry.kind in (HUNTER_ROLL, FOE_ROLL):
        more.append(Button("Correct", "correct", about, opens=True))
    if roll and entry.audience:
        more.append(Button("Reveal", "reveal-roll", about))
    if roll and not roll.held:
        more.extend(game.rolling.card_buttons(entry, roll))
    secrets = "".join(f'<p class="secret-line">{escape(line)}</p>' for line in entry.data.get("gm_lines", ()))
    undo = _row("roll-action", entry, [Button("Undo", "undo", about, icon="undo", shortcut="u")])
    return secrets + undo + _row("roll-tools", entry, more)


def _row(class_name: str, entry: Entry, buttons: list[Button]) -> str:
    heading = f"title-entry-{entry.key}"
    row = "".join(draw_button(button._replace(described_by=heading, style="quiet")) for button in buttons)
    return row and f'<div class="{class_name}">{row}</div>'
