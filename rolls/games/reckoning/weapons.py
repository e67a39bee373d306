"""Asking what a weapon is, where a stored or imported one leaves that in doubt."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from django.utils.text import get_text_list
from django.utils.translation import ngettext

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import Pick
from campaigns.core.game_api.note_keys import Doubt
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.state.notices import Button, Notice
from campaigns.core.state.pieces import Foe, Hunter
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import GM_ONLY
from campaigns.core.util.keys import fingerprint
from campaigns.core.util.refusals import AlreadyDone, Refusal
from campaigns.models import StoredPiece
from campaigns.rules.reckoning.sheet import Creature, Sheet, Weapon
from campaigns.rules.reckoning.weapon_sorts import SORTS, Sort
from rolls.games.reckoning.names import KEY

AnySheet = TypeVar("AnySheet", bound=Creature)
AS_IT_IS = "same"
MOST_NAMED = 3
# An answer also covers this many foes that are off the stage. The GM is asked about others when they come on.
MOST_SHELVED = 100
# A form or an address has room for a limited number of answers.
MOST_ASKED = 100


def sort_chips(*, with_pools: bool) -> list[tuple[str, tuple[str, str]]]:
    def hint(sort: Sort) -> str:
        return f"{sort.kind.capitalize()} · {' + '.join(sort.pool)}" if with_pools else sort.kind.capitalize()

    return [(key, (sort.label, hint(sort))) for key, sort in SORTS.items()]


def key_of_sort(sort: Sort | None) -> str:
    return next((key for key, one in SORTS.items() if one == sort), "")


def _field_of(weapon: Weapon) -> str:
    """Weapons of one name share an answer."""
    return f"weapon-{fingerprint(weapon.name.casefold())}"


def _doubt_about(weapon: Weapon, *, has_a_pool: bool) -> Doubt:
    as_it_is = (AS_IT_IS, ("Right as it is", weapon.detail if has_a_pool else weapon.damage))
    choices = [*sort_chips(with_pools=has_a_pool), as_it_is]
    return Doubt(_field_of(weapon), f"What is “{weapon.name}”?", choices)


def doubts_about(sheet: Creature) -> list[Doubt]:
    by_field = {_field_of(weapon): weapon for weapon in sheet.weapons_in_doubt}
    return [_doubt_about(weapon, has_a_pool=isinstance(sheet, Sheet)) for weapon in by_field.values()]


def _answered(sheet: Creature, answers: Mapping[str, str]) -> dict[Weapon, Weapon]:
    """Each weapon in doubt that has an answer, and what it becomes. A pool that its owner has set stays."""
    settled = {}
    for weapon in sheet.weapons_in_doubt:
        if answer := answers.get(_field_of(weapon)):
            sort = SORTS.get(answer) or Sort("", weapon.kind, weapon.pool)
            new = weapon.dealing(sort.kind)
            settled[weapon] = new.rolled_with(sort.pool) if isinstance(sheet, Sheet) else new
    return settled


def with_answers(sheet: AnySheet, answers: Mapping[str, str]) -> AnySheet:
    settled = _answered(sheet, answers)
    return sheet.model_copy(update={"weapons": tuple(dict.fromkeys(settled.get(one, one) for one in sheet.weapons))})


def _owners_at_hand(table: Table) -> list[Hunter | Foe]:
    foes = table.worked_out(Foe, "weapons in doubt", lambda: [foe for foe in table.foes if foe.sheet.weapons_in_doubt])
    return [*(hunter for hunter in table.hunters if hunter.sheet.weapons_in_doubt), *foes]


def _shelved_owners(table: Table) -> list[Foe]:
    """Only the weapons are read to find them, since a foe's texts may be long."""
    rows = StoredPiece.objects.filter(campaign=table.campaign_id, kind=Foe.kind, present=True, shelved=True)
    keys = [
        key
        for key, weapons in rows.order_by("id").values_list("key", "data__sheet__weapons")
        if any(Weapon.model_validate(weapon).kind_is_in_doubt for weapon in weapons or ())
    ]
    return [foe for foe in table.fetch(keys[:MOST_SHELVED]).values() if isinstance(foe, Foe)]


def _weapons_of(owners: Iterable[Hunter | Foe]) -> list[Weapon]:
    """The owners' weapons that are in doubt, one of each name."""
    return list({_field_of(one): one for owner in owners for one in owner.sheet.weapons_in_doubt}.values())


def _listed(weapons: list[Weapon]) -> str:
    names = [weapon.name for weapon in weapons]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
    return str(get_text_list(names, "and"))


def _fingerprint_of_weapons(owners: Iterable[Hunter | Foe]) -> str:
    return fingerprint([_field_of(weapon) for weapon in _weapons_of(owners) if weapon.sort])


def _leave(weapons: list[Weapon]) -> Button:
    label = ngettext("Leave it", "Leave them", len(weapons))
    return Button(label, "sort-weapons", dict.fromkeys(map(_field_of, weapons[:MOST_ASKED]), AS_IT_IS), style="quiet")


def weapon_notices(table: Table) -> list[Notice]:
    """The notices are worked out from the sheets, so it does not matter how a weapon got there."""
    owners, notices = _owners_at_hand(table), []
    weapons = _weapons_of(owners)
    if halved := [weapon for weapon in weapons if weapon.sort]:
        title = ngettext("{names} deals half damage", "{names} deal half damage", len(halved))
        detail = "Guns, blades and fire are Aggravated. One tap mends all of them, in the casebook too."
        buttons = [
            _leave(halved),
            Button("Look at the weapons", "sort-weapons", opens=True, style="quiet"),
            Button("Make them Aggravated", "mend-weapons", {"stated": _fingerprint_of_weapons(owners)}, style="solid"),
        ]
        notices.append(Notice(title.format(names=_listed(halved)), detail, buttons, "harm", True, "halved-weapons"))
    if unknown := [weapon for weapon in weapons if not weapon.sort]:
        title = ngettext("What sort of weapon is {names}?", "What sorts of weapon are {names}?", len(unknown))
        detail = "The kind of damage and the pool follow from that."
        buttons = [_leave(unknown), Button("Say what the weapons are", "sort-weapons", opens=True)]
        notices.append(Notice(title.format(names=_listed(unknown)), detail, buttons, "harm", False, "unknown-weapons"))
    return notices


class SettleWeapons(Action):
    def prepare(self) -> None:
        self.at_hand = _owners_at_hand(self.table)
        self.owners: list[Hunter | Foe] = [*self.at_hand, *_shelved_owners(self.table)]

    def settle(self, change: Change, answers: Mapping[str, str]) -> None:
        swaps = [(owner, *pair) for owner in self.owners for pair in _answered(owner.sheet, answers).items()]
        if not swaps:
            raise AlreadyDone("No weapon was changed.")
        change.log(kinds.SHEET, "The GM checks the weapons", audience=GM_ONLY)
        lines: dict[str, None] = {}
        for owner, old, new in swaps:
            change.apply(owner, "sheet.weapons", "swap", old, new)
            if isinstance(owner, Hunter):
                lines[f"{owner.name}’s {new.name}: {new.detail}"] = None
            else:
                lines[f"{new.name}: {new.damage}"] = None
        for line in lines:
            change.say(line)


@action("mend-weapons", game=KEY)
class MendWeapons(SettleWeapons):
    """Each weapon whose name says that it is Aggravated becomes so."""

    title = submit = "Make them Aggravated"

    def perform(self, change: Change) -> None:
        answers = {_field_of(weapon): key_of_sort(weapon.sort) for weapon in _weapons_of(self.owners) if weapon.sort}
        if answers and self.args.get("stated", _fingerprint_of_weapons(self.at_hand)) != _fingerprint_of_weapons(
            self.at_hand
        ):
            raise Refusal("The weapons have changed since they were shown, so nothing was done. Look at them again.")
        self.settle(change, answers)


@action("sort-weapons", game=KEY)
class SortWeapons(SettleWeapons):
    title = "What the weapons are"
    intro = "Guns, blades and fire deal Aggravated damage. Any other damage is Superficial, and is halved."

    def prepare(self) -> None:
        super().prepare()
        if not self.owners:
            raise AlreadyDone("No weapon is in doubt.")
        holders: dict[str, tuple[Weapon, list[Hunter | Foe]]] = {}
        for owner in self.owners:
            for weapon in owner.sheet.weapons_in_doubt:
                holders.setdefault(_field_of(weapon), (weapon, []))[1].append(owner)
        for weapon, owners in list(holders.values())[:MOST_ASKED]:
            doubt = _doubt_about(weapon, has_a_pool=isinstance(owners[0], Hunter))
            held_by = f"{owners[0].name} and {len(owners) - 1} more" if len(owners) > 1 else owners[0].name
            self.fields[doubt.field] = Pick(
                doubt.words, doubt.choices, "list", required=False, initial=key_of_sort(weapon.sort), help_text=held_by
            )

    def perform(self, change: Change) -> None:
        self.settle(change, self.cleaned_data)
