"""Throwing dice into the log, and giving a roll a new result. The shared actions and each game's own build on these."""

from typing import Any

from campaigns import dice
from campaigns.errors import Refusal
from campaigns.journal.change import Change
from campaigns.models import Entry
from campaigns.pieces import EVERYONE, Hunter, Prompt
from campaigns.roll import HUNTER_ROLL, Roll, roll_of
from campaigns.rules.tests import Test, Throw


def throw_for(test: Test, kept: Throw | None = None) -> Throw:
    return (kept or Throw()).resized(*test.dice, dice.d10)


def log_roll(change: Change, kind: str, roll: Roll, **where: Any) -> Entry:
    return change.log(kind, f"{roll.who} rolled {roll.test.title}", roll=roll, **where)


def roll_for_hunter(
    change: Change,
    hunter: Hunter,
    test: Test,
    *,
    audience: str = EVERYONE,
    call: Prompt | None = None,
    real: Throw | None = None,
    entered: str = "",
) -> Entry:
    """A roll that answers another one joins its family, and settles it."""
    attack = change.entry(call.entry) if call and call.entry else None
    held = audience != EVERYONE
    roll = Roll(
        who=hunter.name,
        test=test,
        throw=real or throw_for(test),
        entered=entered,
        held=held,
        against=attack.key if attack else "",
    )
    where = {"hunter": hunter.key, "audience": audience, "follows": attack, "revises": bool(attack)}
    entry = log_roll(change, HUNTER_ROLL, roll, detail=call.terms["why"] if call else "", **where)
    if call:
        change.answer(call)
    if not held:
        change.table.game.rolling.spend(change, hunter, test)
        if change.table.room.recap:
            # "Previously" gives way to play.
            change.amend(change.table.room, recap="", recap_lines=())
    settle(change, entry)
    return entry


def prompt_about(entry: Entry, topic: str, *, for_gm: bool = False, **terms: Any) -> Prompt:
    """As secret as its roll, except that a player must see what they are asked to choose."""
    audience = entry.hunter if entry.audience and not for_gm else entry.audience
    terms["special"] = entry.data["roll"]["throw"]["special"]
    return Prompt(topic=topic, hunter=entry.hunter, for_gm=for_gm, audience=audience, entry=entry.key, terms=terms)


def settle(change: Change, entry: Entry) -> None:
    """Apply what follows from a roll as it now stands, under the current entry."""
    roll = roll_of(change.table.game, entry)
    if roll.held:
        change.add(prompt_about(entry, "private", for_gm=True, result=f"{roll.test.title}: {roll.verdict.label}"))
    else:
        change.table.game.rolling.follow(change, entry)


def revise(change: Change, entry: Entry, kind: str, text: str, body: str = "", **fields: Any) -> None:
    """Give a roll's fields new values. What followed from the old result is suspended, and worked out afresh."""
    if entry.void:
        raise Refusal("That roll is undone. Restore it first.")
    change.log(kind, text, audience=entry.audience, hunter=entry.hunter, follows=entry, revises=True, body=body)
    for name, value in fields.items():
        change.set(entry, f"data.roll.{name}", value, lasting=True)
    entry = change.entry(entry.key)
    verdict = roll_of(change.table.game, entry).verdict
    change.say(f"Now: {verdict.label}")
    settle(change, entry)
