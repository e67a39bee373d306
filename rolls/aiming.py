"""Picking whom to attack: a hunter's foe in the Roll form, and a hunter for each foe of a group."""

from collections import Counter
from collections.abc import Callable
from itertools import cycle
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.text import get_text_list
from django.utils.translation import ngettext

from campaigns.core.actions.base import Action
from campaigns.core.forms.fields import NOTHING, Fields, Pick, named
from campaigns.core.journal import topics
from campaigns.core.journal.lapses import still_waiting
from campaigns.core.state.groups import foes_in_view, group_of
from campaigns.core.state.picks import Picks
from campaigns.core.state.pieces import Foe, Hunter
from campaigns.core.state.table import Table
from campaigns.core.util.refusals import Refusal


def target_of(table: Table, picks: Picks) -> Foe | None:
    known = table.worked_out(Foe, "known by key", lambda: {foe.key: foe for foe in table.known_foes})
    return known.get(picks.get("foe", ""))


def foe_fields(table: Table, picks: Picks, label: str, hint: Callable[[Foe], str] = lambda _: "") -> Fields:
    """The field for picking a foe, if any is in sight. It starts with none picked."""
    groups, _ = foes_in_view(table, down_too=False)
    standing, target = [foe for group in groups for foe in group.members], target_of(table, picks)
    standing += [target] if target and not target.is_down and target not in standing else []
    # If a foe was sent, keep the field even when none is left, so that it can refuse that foe.
    if not standing and picks.get("foe", "") in ("", NOTHING):
        return {}
    quarry = [foe for group in foes_in_view(table)[0] if group.is_quarry for foe in group.members]
    hints = (" · ".join(filter(None, ("Quarry" if foe in quarry else "", hint(foe)))) for foe in standing)
    chips: list[tuple[str, Any]] = [(foe.key, (foe.name, words)) for foe, words in zip(standing, hints, strict=True)]
    messages = {"invalid_choice": "That foe is down or gone, so nothing was thrown."}
    return {"foe": Pick(label, [*chips, ("", "No foe")], "foes", initial="", error_messages=messages)}


def least_busy_first(table: Table) -> list[Hunter]:
    if not table.hunters_tonight:
        raise Refusal("No hunter is here to attack.")
    waiting = Counter(call.hunter for call in still_waiting(table, topics.CALL))
    return sorted(table.hunters_tonight, key=lambda hunter: waiting[hunter.key])


class AttackByGroup(Action):
    """A whole group attacks. Its targets start spread over the hunters, and foes who have acted get none."""

    needs_key = True

    def add_targets(self) -> None:
        self.group = group_of(self.table, self.named.piece(Foe, "group"))
        self.title = f"{self.group.name} attack"
        if not self.group.standing:
            raise Refusal("They are all down.")
        choices = [*named(self.table.hunters_tonight), ("", "Nobody")]
        hunters = cycle(least_busy_first(self.table))
        for foe in self.group.standing:
            holds_back = foe.key in self.table.stage.acted and not self.group.has_acted
            initial = "" if holds_back else next(hunters).key
            self.fields[f"target_{foe.key}"] = Pick(foe.name, choices, "targets", initial=initial)
        self.watched.append([foe.key for foe in self.group.standing])

    def attackers(self) -> list[tuple[Foe, Hunter]]:
        picked = ((foe, self.so_far(f"target_{foe.key}")) for foe in self.group.standing)
        return [(foe, self.table.get(Hunter, key)) for foe, key in picked if key]

    @property
    def last_of_the_group(self) -> dict[str, str]:
        return next((foe.last_attack for foe in self.group.members if foe.last_attack), {})

    @property
    def whom(self) -> str:
        return get_text_list(list(dict.fromkeys(hunter.name for _, hunter in self.attackers())), "and")

    def clean(self) -> None:
        if not self.errors and not self.attackers():
            raise ValidationError("Pick a hunter for at least one of them.")

    @property
    def public_name(self) -> str:
        count, first = len(self.attackers()), self.attackers()[0][0]
        return f"{self.group.stem} ×{count}" if count > 1 and first.revealed else first.public_name

    @property
    def headline(self) -> str:
        count = len(self.attackers()) if self.group.first.revealed else 1
        return ngettext("{name} attacks", "{name} attack", count).format(name=self.public_name)
