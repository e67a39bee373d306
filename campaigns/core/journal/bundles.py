"""Several entries on one card, such as the attacks of a group. Each keeps its own family, so it can be undone alone.

A card is drawn from its entry and nothing else, so the entry that leads them holds what each of them says.
"""

from pydantic_core import to_jsonable_python

from campaigns.core.journal.draft import Draft
from campaigns.core.journal.wording import lines_of, roll_of, verdict_of
from campaigns.core.state.ruleset import Ruleset
from campaigns.models import Entry
from campaigns.models.entry_data import Part


def follow_parts(draft: Draft) -> None:
    for entry in [one for one in draft.changed_entries.values() if "within" in one.data]:
        lead = draft.entry(entry.data["within"])
        parts = {part["key"]: part for part in lead.data.get("parts", ())} | {entry.key: _part(draft.table.game, entry)}
        lead.note("parts", to_jsonable_python(list(parts.values())))
        draft.changed_entries[lead.key] = lead


def _part(game: Ruleset, entry: Entry) -> Part:
    part = Part(
        key=entry.key,
        text=entry.text,
        outcome="",
        label="",
        dice=[],
        lines=lines_of(entry),
        gm_lines=entry.data.get("gm_lines", []),
        struck=entry.is_struck,
        undone=entry.undone,
    )
    if "roll" in entry.data:
        roll = roll_of(game, entry)
        verdict = verdict_of(game, entry, roll)
        part["text"], part["dice"] = f"{roll.who} → {roll.at}", [(die.face, die.counts) for die in verdict.dice]
        part["outcome"], part["label"] = verdict.outcome, verdict.label
        part["lines"] = [] if verdict.passed is None else [verdict.detail]
        if roll.entered:
            part["lines"].append("Real dice")
    return part
