"""A hit waits in the inbox with its damage worked out, until the GM applies it, edits it or waves it away."""

from campaigns.display.presenters import presents
from campaigns.games.reckoning.damage import UNARMED, deal, weapons_of
from campaigns.games.reckoning.topics import HIT
from campaigns.journal.change import Change
from campaigns.rules.reckoning.damage import attack_damage
from campaigns.rules.reckoning.sheet import Weapon
from campaigns.state.notices import Button, Notice, dismissal
from campaigns.state.pieces import Foe
from campaigns.state.prompts import Prompt
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer


def _weapon_of(table: Table, hit: Prompt) -> Weapon:
    terms = HIT.terms(hit)
    return weapons_of(table.creature(terms["foe"]), terms).get(terms["weapon"], UNARMED)


@presents(HIT)
def _hit(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    terms, about = HIT.terms(prompt), {"entry": prompt.entry, "once": 1}
    attacker, target = table.creature(terms["foe"] or prompt.hunter), table.creature(terms["target"])
    who, weapon, margin = attacker.name if attacker else "A foe", _weapon_of(table, prompt), terms["margin"]
    edit = Button("Edit", "damage", about, opens=True, style="quiet", name="Edit the damage")
    buttons = [dismissal(prompt, "No damage"), edit]
    if not target or (isinstance(target, Foe) and not target.in_play):
        return Notice(f"{who} hit a foe that has left the stage", "", buttons, "harm")
    values = {"target": target.key, "weapon": terms["weapon"] if weapon != UNARMED else "", "margin": margin}
    buttons.append(Button("Apply damage", "damage", about | values | {"prompt": prompt.key}, style="solid"))
    boxes, is_down = attack_damage(margin, weapon.rating, weapon.kind), getattr(target, "is_down", False)
    amount = f"{boxes} {weapon.kind.capitalize()}"
    detail = f"Margin {margin}" + f" + {weapon.name} {weapon.rating}" * (weapon != UNARMED)
    detail += ", halved" * (weapon.kind == "superficial") + ". It is down already" * is_down
    detail += ". The attacker is down" * getattr(attacker, "is_down", False)
    title, gist = f"{who} hits {target.name} for {amount}", f"{target.name} {amount}"
    return Notice(title, detail, buttons, "harm", urgent=bool(boxes) and not is_down, gist=gist)


def apply_hit(change: Change, hit: Prompt) -> None:
    terms, weapon = HIT.terms(hit), _weapon_of(change.table, hit)
    if target := change.table.creature(terms["target"]):
        deal(change, change.entry(hit.entry), target, (terms["margin"], weapon.rating, weapon.kind))
