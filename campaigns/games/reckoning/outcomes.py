"""What follows from a test: Despair, the choice, a treated wound, the other side of an opposed roll."""

from campaigns.actions.base import Action, action
from campaigns.forms.fields import Pick
from campaigns.games.reckoning.names import DANGER, KEY
from campaigns.games.reckoning.tracks import change_track, say_track
from campaigns.journal.change import Change
from campaigns.models import Entry
from campaigns.notices import Button, Notice, dismissal, hunter_name, presents
from campaigns.pieces import Hunter, Prompt
from campaigns.roll import HUNTER_ROLL, Roll, roll_of
from campaigns.rolling import prompt_about
from campaigns.rules.meters import moved
from campaigns.rules.reckoning.cell import TRACKER_MOST, overreach_cost
from campaigns.rules.reckoning.damage import treatable
from campaigns.rules.reckoning.test import PoolTest, count_successes
from campaigns.table import Table
from campaigns.viewers import Viewer

OVERREACH = "overreach"
DESPAIR = "despair"


def successes_of(roll: Roll[PoolTest]) -> int:
    return count_successes(roll.throw.faces + roll.throw.special)


def follow(change: Change, entry: Entry) -> None:
    """In an opposed pair each roll is the other's difficulty, so a new result on one side settles both."""
    roll: Roll[PoolTest] = roll_of(change.table.game, entry)
    _consequences(change, entry)
    if roll.against and not (other := change.entry(roll.against)).void:
        to_beat = {"difficulty": successes_of(roll), "danger": 0, "defending": not roll.test.defending}
        change.set(other, "data.roll.test", other.data["roll"]["test"] | to_beat, lasting=True)
        change.set(other, "data.roll.against", entry.key, lasting=True)
        theirs = roll_of(change.table.game, other)
        change.say(f"{theirs.who}: {theirs.verdict.label}")
        _consequences(change, other)


def _consequences(change: Change, entry: Entry) -> None:
    roll: Roll[PoolTest] = roll_of(change.table.game, entry)
    outcome = roll.verdict.outcome
    if entry.kind != HUNTER_ROLL:
        if outcome == "win":
            _offer_damage(change, entry)
    elif outcome == "waiting":
        change.add(prompt_about(entry, "difficulty", for_gm=True, what=roll.test.title, counted=roll.verdict.label))
    elif outcome == "choice":
        change.add(prompt_about(entry, "choice"))
    elif outcome == DESPAIR:
        _enter_despair(change, entry.hunter)
    elif outcome == "win":
        _treat(change, roll)


def _offer_damage(change: Change, entry: Entry) -> None:
    """If this is a foe's attack, the GM is offered its damage."""
    if "attack" in entry.data:
        roll: Roll[PoolTest] = roll_of(change.table.game, entry)
        terms = entry.data["attack"] | {"foe": roll.foe, "margin": max(0, roll.test.margin(roll.throw))}
        change.add(prompt_about(entry, "hit", for_gm=True, **terms))


def _enter_despair(change: Change, hunter_key: str) -> None:
    hunter = change.table.get(Hunter, hunter_key)
    change.set(hunter, "sheet.despair", True)
    change.say(f"{hunter.name} enters Despair")


def _treat(change: Change, roll: Roll[PoolTest]) -> None:
    if patient := change.table.find(Hunter, roll.test.patient):
        converted = treatable(roll.test.wounds, roll.test.limiting_medicine)
        change.say(f"{min(converted, patient.sheet.health.aggravated)} Aggravated turned Superficial")
        say_track(change, patient, "health", change_track(change, patient, "health", "converted", converted))


@presents("choice")
def _choice(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    ones, danger = overreach_cost(prompt.terms["special"]), table.tracker(DANGER).value
    rise = f"Danger {danger} → {moved(danger, ones, high=TRACKER_MOST)}"
    price = rise if danger + ones <= TRACKER_MOST else f"{rise}, and a consequence"
    buttons = [
        Button("Overreach", "choose", {"prompt": prompt.key, "choice": OVERREACH}, f"Win. {price}", style="option"),
        Button("Despair", "choose", {"prompt": prompt.key, "choice": DESPAIR}, "Fail. Enter Despair", style="option"),
    ]
    if viewer.page == "player" and viewer.hunter:
        title = "A Desperation die shows a 1." if ones == 1 else f"{ones} Desperation dice show a 1."
    else:
        title = f"{hunter_name(table, prompt)} must choose" if viewer.is_gm else f"Overreach ({rise}) or Despair"
    return Notice(title, "", buttons, "choice", urgent=not viewer.is_gm)


@action("choose", players=True, game=KEY)
class Choose(Action):
    title = "Overreach or Despair"
    choice = Pick("Choice", [(OVERREACH, "Overreach"), (DESPAIR, "Despair")])

    def perform(self, change: Change) -> None:
        prompt, choice = self.prompt("choice"), self.cleaned_data["choice"]
        entry = change.entry(prompt.entry)
        text = f"{hunter_name(self.table, prompt)} {'overreaches' if choice == OVERREACH else 'chooses Despair'}"
        change.log("choice", text, audience=prompt.audience, hunter=prompt.hunter, follows=entry, moment=choice)
        change.answer(prompt)
        change.set(entry, "data.roll.chosen", choice)
        roll: Roll[PoolTest] = roll_of(self.game, entry)
        if choice == DESPAIR:
            _enter_despair(change, prompt.hunter)
            if roll.against:
                # A defence that is given up has failed, so the attack lands, with no margin.
                _offer_damage(change, change.entry(roll.against))
            return
        ones = overreach_cost(prompt.terms["special"])
        if self.table.tracker(DANGER).value + ones > TRACKER_MOST:
            change.add(prompt_about(entry, "consequence", for_gm=True))
        change.move(DANGER, ones)
        _treat(change, roll)


@presents("consequence")
def _consequence(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    tell = Button("Name it", "consequence", {"prompt": prompt.key}, opens=True, style="ember")
    title = f"{hunter_name(table, prompt)} overreached, and Danger can rise no further"
    return Notice(title, "Give it a consequence.", [dismissal(prompt), tell], "choice", urgent=True)
