"""Despair that the GM sets or lifts by hand, and Redemption from it."""

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import Pick, Switch, Words, named
from campaigns.core.journal.change import Change
from campaigns.core.rendering.presenters import presents
from campaigns.core.state.notices import Button, Notice, dismissal
from campaigns.core.state.pieces import Hunter
from campaigns.core.state.prompts import Prompt
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import Viewer
from campaigns.core.util.refusals import AlreadyDone
from campaigns.models import Entry
from rolls.games.reckoning.kinds import DESPAIRED, REDEEMED
from rolls.games.reckoning.names import KEY
from rolls.games.reckoning.topics import CLAIM, ClaimTerms


def enter_despair(change: Change, hunter: Hunter) -> None:
    """A claim to Redemption is for one spell of Despair, so any claim left from an earlier one is removed."""
    change.set(hunter, "sheet.despair", True)
    if not change.before.get(Hunter, hunter.key).sheet.despair:
        for claim in change.table.prompts(CLAIM, hunter=hunter.key):
            change.remove(claim, lasting=True)


@action("despair", game=KEY)
class SetDespair(Action):
    title = "Despair"
    despair = Switch("In Despair")

    def perform(self, change: Change) -> None:
        """This is logged even if the hunter is already in Despair, as the roll that caused it may yet be undone."""
        hunter, despair = self.named.hunter, self.cleaned_data["despair"]
        if not (despair or hunter.sheet.despair):
            raise AlreadyDone(f"{hunter.name} is not in Despair.")
        text = f"{hunter.name} enters Despair" if despair else f"The GM lifts {hunter.name}’s Despair"
        change.log(DESPAIRED, text, hunter=hunter.key, moment="despair" if despair else "")
        if despair:
            enter_despair(change, hunter)
        else:
            change.set(hunter, "sheet.despair", False)
            _close_claims(change, hunter)


@action("claim-redemption", players=True, game=KEY)
class ClaimRedemption(Action):
    submit = "Claim Redemption"
    how = Words("How was it met?")

    def prepare(self) -> None:
        self.fallen = self.named.piece(Hunter, "fallen")
        if not self.fallen.sheet.despair:
            raise AlreadyDone(f"{self.fallen.name} is not in Despair.")
        self.title = f"Redemption for {self.fallen.name}"
        self.intro = f"{self.fallen.sheet.drive}: {self.fallen.sheet.redemption}. The GM confirms it."
        if self.visit.viewer.is_gm:
            self.fields["earner"] = Pick("Who earned it", named(self.table.hunters), initial=self.fallen.key)

    def perform(self, change: Change) -> None:
        earner = self.table.get(Hunter, self.cleaned_data.get("earner") or self.named.hunter.key)
        terms = ClaimTerms(earner=earner.key, how=self.cleaned_data["how"])
        if self.visit.viewer.is_gm:
            redeem(change, self.fallen, earner, terms["how"])
            return
        claims = self.table.prompts(CLAIM, hunter=self.fallen.key)
        if any(CLAIM.terms(claim)["earner"] == earner.key for claim in claims):
            raise AlreadyDone("That claim is with the GM.")
        change.log(
            DESPAIRED,
            f"{earner.name} claims {_whose(earner, self.fallen)} Redemption",
            hunter=earner.key,
            body=terms["how"],
        )
        change.add(CLAIM.prompt(terms, hunter=self.fallen.key))


def _whose(earner: Hunter, fallen: Hunter) -> str:
    return "their own" if earner.key == fallen.key else f"{fallen.name}’s"


def redeem(change: Change, fallen: Hunter, earner: Hunter, how: str, follows: Entry | None = None) -> None:
    text = f"{earner.name} earned {_whose(earner, fallen)} Redemption"
    change.log(REDEEMED, text, hunter=fallen.key, follows=follows, body=how)
    change.set(fallen, "sheet.despair", False)
    change.say(f"{fallen.name} leaves Despair")
    _close_claims(change, fallen)


def _close_claims(change: Change, fallen: Hunter) -> None:
    for claim in change.table.prompts(CLAIM, hunter=fallen.key):
        change.answer(claim)


@presents(CLAIM)
def _claim(table: Table, prompt: Prompt, viewer: Viewer) -> Notice | None:
    fallen, earner = table.get(Hunter, prompt.hunter), table.get(Hunter, CLAIM.terms(prompt)["earner"])
    if not fallen.sheet.despair:
        return None
    buttons = [dismissal(prompt, "Not yet"), Button("Confirm", "redeem", {"prompt": prompt.key}, style="ember")]
    detail = f"To {fallen.sheet.redemption}. {CLAIM.terms(prompt)['how']}"
    title = f"{earner.name} claims {_whose(earner, fallen)} Redemption"
    return Notice(title, detail, buttons, "star", when_dismissed=f"Not yet: {fallen.name} stays in Despair")


@action("redeem", game=KEY)
class ConfirmRedemption(Action):
    title = submit = "Confirm the Redemption"

    def perform(self, change: Change) -> None:
        claim = self.named.prompt(CLAIM)
        fallen, earner = self.table.get(Hunter, claim.hunter), self.table.get(Hunter, CLAIM.terms(claim)["earner"])
        if not fallen.sheet.despair:
            raise AlreadyDone(f"{fallen.name} is not in Despair.")
        redeem(change, fallen, earner, CLAIM.terms(claim)["how"])
