"""Reads a hunter exported from Foundry VTT's World of Darkness 5e system. The keys tell its layouts apart."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import ngettext

from campaigns.core.util import limits
from campaigns.rules.reckoning.damage import Track
from campaigns.rules.reckoning.sheet import MOST_EXPERIENCE, Sheet, new_tracks
from campaigns.rules.reckoning.traits import ATTRIBUTES, CREED_FIELDS, REDEMPTIONS, SKILLS
from campaigns.transfer.arrivals import Arrival, ForeignFormat, Question, register_format
from campaigns.transfer.reading import BadFile, naming, quoted
from rolls.games.reckoning.foundry_items import READ_TYPES, TRAITS, FoundryItems, edge_name
from rolls.games.reckoning.foundry_values import Node, Report, squeezed
from rolls.games.reckoning.names import KEY

SOURCE = "Foundry VTT"
CALLINGS = {"creed": tuple(CREED_FIELDS), "drive": tuple(REDEMPTIONS)}
OTHER_ACTORS = {
    "spc": "one of the Storyteller’s characters",
    "group": "a group, which holds a cell’s Danger and Desperation",
    "cell": "a cell, which holds Danger and Desperation",
    "character": "a character of another kind or game",
    **{name: f"a {name}" for name in ("vampire", "ghoul", "mortal", "werewolf", "coterie")},
}
TRACK_RULES = {"health": "Stamina + 3", "willpower": "Composure + Resolve"}
NOTES = {"biography": "Biography", "appearance": "Appearance", "notes": "Notes", "privatenotes": "Private notes"}
LABELS = {"cellname": "Cell", "trueage": "Age", "apparent": "Apparent age", "birth": "Born", "death": "Died"}
# These keys hold Foundry's own captions, and nothing that a person typed.
CAPTIONS = ("label", "displayname", "name", "icon", "img", "type")


def is_actor(document: dict[str, Any]) -> bool:
    keys = set(map(squeezed, document))
    return bool(keys & {"system", "data"} and keys & {"type", "items"}) or {"type", "items"} <= keys


def read_actor(document: dict[str, Any]) -> Arrival:
    actor, report = Node(document), Report()
    system = actor.either("system", "data")
    _require_a_hunter(actor, system)
    name = report.cut("the name", actor["name"].line(), limits.NAME_LENGTH)
    items = FoundryItems(actor, report)
    ratings = _ratings(system.either("attributes", "abilities"), ATTRIBUTES, 1, report)
    ratings |= _ratings(system["skills"], SKILLS, 0, report)
    questions = tuple(_calling(field, system, items, report) for field in CALLINGS)
    fields = {
        **{question.field: question.answer or question.choices[0] for question in questions},
        **{name: _track(name, system[name], track, report) for name, track in new_tracks(ratings).items()},
        **_texts(system, items, questions, report),
        **_experience(system, report),
        **items.lists(),
        "despair": system["despair"].flag(),
    }
    if (picture := actor["img"].line()) and "mystery-man" not in picture:
        report.left_out.append("The portrait: Foundry exports only its address. Add it from the sheet.")
    list_unread_prose(system, "", report)
    for item in items.of_type(*READ_TYPES):
        list_unread_prose(item.system, f" of “{item.name}”", report)
    with naming("This Foundry hunter"):
        sheet = Sheet.new(ratings, **fields)
    return Arrival(
        game_key=KEY,
        source=SOURCE,
        name=name,
        sheet=sheet.model_dump(mode="json"),
        questions=questions,
        differences=tuple(report.differences),
        left_out=tuple(report.left_out),
    )


def _require_a_hunter(actor: Node, system: Node) -> None:
    kind = actor["type"].line()
    if kind and squeezed(kind) != "hunter":
        what = OTHER_ACTORS.get(squeezed(kind), "something else")
        raise BadFile(f"This Foundry file is {what} (its type is {quoted(kind)}). A hunter was expected.")
    if not system:
        raise BadFile("This Foundry file has no “system”, which holds the sheet. Export the actor again.")
    if not kind and not system.either("edges", "despair"):
        raise BadFile("This Foundry file has no “type”, and nothing else shows it to be a hunter.")


def _ratings(group: Node, names: tuple[str, ...], lowest: int, report: Report) -> dict[str, int]:
    """A file that Foundry has migrated can hold a trait under both its old key and its new one."""
    given: dict[str, int] = {}
    blank = []
    for key, node in group.children():
        name = TRAITS.get(squeezed(key), "")
        if name in names and node.is_blank:
            blank.append(name)
        elif name in names:
            rating = node.number(lowest)
            given[name] = max(rating, given.get(name, rating))
        elif isinstance(node.value, dict) and node["value"].value not in (None, "", 0, "0"):
            report.left_out.append(f"The trait {quoted(key)}, which the game does not have.")
    report.differences += [
        f"{name} has no value in the file, so it is {lowest}." for name in blank if name not in given
    ]
    return {name: report.within(name, given.get(name, lowest), lowest, 5) for name in names}


def _calling(field: str, system: Node, items: FoundryItems, report: Report) -> Question:
    named = [item.name for item in items.all if item.type == field and item.name]
    report.left_out += [f"A second {field.capitalize()}, “{name}”." for name in named[1:]]
    found = named[0] if named else (system["headers"][field].line() or system[field].line())[: limits.LINE_LENGTH]
    answer = next(
        (choice for choice in CALLINGS[field] if squeezed(found) in (squeezed(choice), squeezed(f"the {choice}"))), ""
    )
    return Question(field=field, found=found, choices=CALLINGS[field], answer=answer)


def _track(name: str, node: Node, track: Track, report: Report) -> Track:
    """Foundry's `max` is often 0 or a default, so the Attributes decide."""
    label, boxes = name.capitalize(), node["max"].number(track.boxes)
    if boxes != track.boxes:
        difference = ngettext(
            "{track} has {count} box in the file, and {here} here ({rule}). The GM can change that.",
            "{track} has {count} boxes in the file, and {here} here ({rule}). The GM can change that.",
            boxes,
        )
        report.differences.append(difference.format(track=label, count=boxes, here=track.boxes, rule=TRACK_RULES[name]))
    aggravated = report.within(f"Aggravated {label} damage", node["aggravated"].number(), 0, track.boxes)
    superficial = report.within(
        f"Superficial {label} damage", node["superficial"].number(), 0, track.boxes - aggravated
    )
    return Track(sources=track.sources, superficial=superficial, aggravated=aggravated)


def _texts(system: Node, items: FoundryItems, questions: tuple[Question, ...], report: Report) -> dict[str, str]:
    headers = system["headers"]
    lines = {name: headers[name].line() for name in ("concept", "ambition", "desire")}
    redemptions = [item.system["redemption"] for item in items.of_type("drive")]
    redemption = next(filter(None, (*redemptions, headers["redemption"], system["redemption"])), Node(None)).prose()
    notes = [f"{label}: {text}" for name, label in NOTES.items() if (text := system[name].prose())]
    notes += [f"{one.label} in Foundry: {one.found}" for one in questions if one.found and not one.answer]
    touchstones = headers["touchstones"].prose()
    labelled = [
        (LABELS.get(squeezed(one.key), one.key.capitalize()), one)
        for one in (*system["bio"].unread(), *headers.unread())
    ]
    labelled += [(edge_name(key), edge["description"]) for key, edge in system["edges"].children()]
    notes += [f"{label}: {text}" for label, node in labelled if (text := node.prose())]
    prose = {
        "touchstones": touchstones,
        "drive_wording": redemption and f"Redemption: {redemption}",
        "gear": system["equipment"].prose(),
        "notes": "\n\n".join(notes),
    }
    return _cut(lines, limits.LINE_LENGTH, report) | _cut(prose, limits.PROSE_LENGTH, report)


def list_unread_prose(node: Node, owner: str, report: Report) -> None:
    """Reports the texts that were not imported. A single word is usually a setting, so it is not reported."""
    for text in node.unread():
        if squeezed(text.key) not in CAPTIONS and (words := text.line()) and (" " in words or "<" in text.value):
            report.left_out.append(f"The text {quoted(words)}, under {quoted(text.key)}{owner}.")


def _cut(texts: Mapping[str, str], length: int, report: Report) -> dict[str, str]:
    return {name: report.cut(f"the {name.replace('_', ' ')}", text, length) for name, text in texts.items()}


def _experience(system: Node, report: Report) -> dict[str, int]:
    amounts = [entry.number() for entry in system["experiences"].members()]
    earned = system["exp"]["max"].number() + sum(amount for amount in amounts if amount > 0)
    left = system["exp"]["value"].number() + sum(amounts)
    if left > earned:
        report.differences.append(
            f"The file has {left} experience left of {earned} earned, so {left} counts as earned."
        )
    earned = report.within("Experience earned", max(earned, left), 0, MOST_EXPERIENCE)
    spent = report.within("Experience spent", earned - left, 0, MOST_EXPERIENCE)
    return {"experience_earned": earned, "experience_spent": spent}


register_format(ForeignFormat(SOURCE, KEY, is_actor, read_actor, asks=tuple(CALLINGS)))
