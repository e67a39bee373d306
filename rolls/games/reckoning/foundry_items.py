"""A Foundry hunter's lists: specialties, Edges with their Perks and pools, advantages and flaws, and weapons."""

from collections import defaultdict
from typing import Any, NamedTuple

from campaigns.core.util import limits
from campaigns.rules.reckoning.sheet import Weapon
from campaigns.rules.reckoning.traits import ATTRIBUTES, SKILLS
from campaigns.rules.reckoning.weapon_sorts import GUN, Sort, is_unusual, sort_named
from campaigns.transfer.reading import quoted
from rolls.games.reckoning.foundry_values import Node, Report, squeezed

TRAITS = {squeezed(name): name for name in (*ATTRIBUTES, *SKILLS)} | {"drive": "Driving"}
# Foundry's keys run the words together. A key of one word needs no entry.
EDGE_NAMES = {
    squeezed(name): name
    for name in (
        *("Improvised Gear", "Global Access", "Drone Jockey", "Beast Whisperer", "Experimental Medicine"),
        *("Sense the Unnatural", "Repel the Unnatural", "Thwart the Unnatural", "Great Destiny", "Unnatural Changes"),
        "Cleanse the Unnatural",
    )
}
READ_TYPES = ("creed", "drive", "specialty", "perk", "edgepool", "customroll", "feature", "weapon")

ItemValues = dict[str, Any]


def edge_name(key: str) -> str:
    return EDGE_NAMES.get(squeezed(key), key.capitalize())


class FoundryItem(NamedTuple):
    type: str
    name: str
    system: Node


def _paths_of(item: FoundryItem) -> list[str]:
    paths = [part["path"].line() for part in item.system["dicepool"].members()]
    return paths or [item.system[name].line() for name in ("dice1", "dice2")]


def _traits_of(item: FoundryItem) -> list[str]:
    """The traits of the item's pool, Attributes first. One that the game does not have is an empty string."""
    traits = (TRAITS.get(squeezed(path.removesuffix(".value").rpartition(".")[2]), "") for path in _paths_of(item))
    return sorted(traits, key=lambda trait: trait not in ATTRIBUTES)


def _is_ranged(item: FoundryItem) -> bool:
    return squeezed(item.system["weapontype"].line()) == "ranged"


def _sort_of(item: FoundryItem) -> Sort | None:
    """The type “melee” says nothing: it fits a club and a knife, and is Foundry's default."""
    skills = set(_traits_of(item)) & set(SKILLS)
    is_shot = "Firearms" in skills or (_is_ranged(item) and not skills)
    return sort_named(item.name) or (GUN if is_shot and not is_unusual(item.name) else None)


class FoundryItems:
    def __init__(self, actor: Node, report: Report) -> None:
        self.system, self.report = actor.either("system", "data"), report
        self.all = [self._item(node) for node in actor["items"].members()]

    def _item(self, node: Node) -> FoundryItem:
        name = self._name(node["name"].line())
        return FoundryItem(squeezed(node["type"].line()), name, node.either("system", "data"))

    def _name(self, name: str) -> str:
        return self.report.cut(f"the name {quoted(name)}", name, limits.NAME_LENGTH)

    def of_type(self, *types: str) -> list[FoundryItem]:
        return [item._replace(name=item.name or "Unnamed") for item in self.all if item.type in types]

    def lists(self) -> dict[str, list[ItemValues]]:
        found = {
            "specialties": self._specialties(),
            "edges": self._edges(),
            "merits": [self._merit(item) for item in self.of_type("feature")],
            "weapons": [self._hunters_weapon(item).model_dump() for item in self.of_type("weapon")],
        }
        self._note_the_rest()
        for name, items in found.items():
            # The sheet tells items apart by their content.
            distinct = list({repr(item): item for item in items}.values())
            if len(distinct) < len(items):
                self.report.differences.append(f"Of {name} that are just alike, one is kept.")
            if len(distinct) > limits.LIST_LENGTH:
                self.report.left_out.append(f"The {name} past the first {limits.LIST_LENGTH}.")
            found[name] = distinct[: limits.LIST_LENGTH]
        return found

    def _specialties(self) -> list[ItemValues]:
        pairs = [(item.system["skill"].line(), item.name) for item in self.of_type("specialty")]
        for key, skill in self.system["skills"].children():
            bonuses = skill["bonuses"].members() if isinstance(skill.value, dict) else []
            pairs += [(key, self._name(name)) for bonus in bonuses if (name := bonus["source"].line())]
        specialties = []
        for key, name in dict.fromkeys(pairs):
            if (skill_name := TRAITS.get(squeezed(key))) in SKILLS:
                specialties.append({"skill": skill_name, "name": name})
            else:
                self.report.left_out.append(f"The specialty “{name}”: {quoted(key)} is not one of the game’s Skills.")
        return sorted(specialties, key=lambda one: SKILLS.index(str(one["skill"])))

    def _edges(self) -> list[ItemValues]:
        perks: dict[str, list[str]] = defaultdict(list)
        for key, edge in self.system["edges"].children():
            if edge["visible"].flag() and squeezed(key):
                perks.setdefault(squeezed(key), [])
        for perk in self.of_type("perk"):
            if key := squeezed(perk.system["edge"].line()):
                perks[key].append(perk.name)
            else:
                self.report.left_out.append(f"The Perk “{perk.name}”, which belongs to no Edge.")
        edges: dict[object, ItemValues] = {}
        for key in sorted(perks):
            name = self._name(edge_name(key))
            listed = self.report.cut(f"{name}’s Perks", ", ".join(perks[key]), limits.LINE_LENGTH)
            edges[key] = {"name": name, "perks": listed}
        for place, item in enumerate(self.of_type("edgepool", "customroll")):
            if pool := self._pool(item):
                owner = edges.get(squeezed(item.system["edge"].line()))
                if owner is None or "first" in owner:
                    edges[place] = {"name": item.name, **pool}
                else:
                    owner |= pool
                    if squeezed(item.name) != squeezed(owner["name"]):
                        self.report.differences.append(f"The pool “{item.name}” is saved under {owner['name']}.")
        return list(edges.values())

    def _pool(self, item: FoundryItem) -> ItemValues:
        traits = _traits_of(item)
        if len(traits) == 2 and all(traits) and traits[0] in ATTRIBUTES:
            return {"first": traits[0], "second": traits[1]}
        self.report.left_out.append(
            f"The pool “{item.name}”: it is not an Attribute with a Skill or another Attribute."
        )
        return {}

    def _merit(self, item: FoundryItem) -> ItemValues:
        dots = self.report.within(item.name, item.system["points"].number(), 0, 5)
        return {"name": item.name, "dots": dots, "flaw": squeezed(item.system["featuretype"].line()) == "flaw"}

    def weapon(self, item: FoundryItem) -> Weapon:
        """The weapon without its pool. Foundry stores no kind of damage, so the weapon's sort decides that."""
        weapon = Weapon(
            name=item.name, rating=self.report.within(item.name, item.system["weaponvalue"].number(), 0, 10)
        )
        return weapon.dealing(sort.kind) if (sort := _sort_of(item)) else weapon

    def _hunters_weapon(self, item: FoundryItem) -> Weapon:
        weapon, sort = self.weapon(item), _sort_of(item)
        if any(_paths_of(item)) and (pool := self._pool(item)):
            return weapon.rolled_with((pool["first"], pool["second"]))
        if not sort:
            return weapon
        usual = GUN.pool if _is_ranged(item) else sort.pool
        self.report.differences.append(f"The file gives “{item.name}” no pool, so it has {' + '.join(usual)}.")
        return weapon.rolled_with(usual)

    def _note_the_rest(self) -> None:
        for item in self.all:
            if item.type not in READ_TYPES:
                self.report.left_out.append(f"The item “{item.name}”, of the type {quoted(item.type)}.")
                continue
            if item.system["description"].line():
                self.report.left_out.append(f"The description of “{item.name}”.")
            if (modifier := item.system["modifier"].line()).strip("+-0"):
                self.report.left_out.append(f"The modifier of “{item.name}”, {quoted(modifier)}. Add it as you roll.")
            if item.system["bonuses"]:
                self.report.left_out.append(f"The dice that “{item.name}” adds to rolls.")
