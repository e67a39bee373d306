"""Asking hunters for a roll. The shared call, and each game's own kinds of call, build on this."""

from collections.abc import Sequence

from campaigns.actions.base import Action
from campaigns.basics.keys import new_key
from campaigns.basics.refusals import Refusal
from campaigns.forms.fields import PickMany, Words, named
from campaigns.journal import kinds, topics
from campaigns.journal.change import Change
from campaigns.rules.tests import Test
from campaigns.seam.game import game_of
from campaigns.state.picks import Picks
from campaigns.state.pieces import Hunter
from campaigns.state.prompts import Prompt
from campaigns.state.table import Table


def ask(change: Change, hunters: Sequence[str], picks: Picks, why: str, against: str = "") -> None:
    """Under the current entry. `against` is the roll that the answer will oppose."""
    terms: topics.CallTerms = {"call": new_key(), "asked": list(hunters), "picks": picks, "why": why}
    for hunter in hunters:
        change.add(topics.CALL.prompt(terms, hunter=hunter, entry=against))


def call_tests(table: Table, call: Prompt) -> list[tuple[str, Test]]:
    """Each real way to answer, with the words that tell it from the others."""
    rolling, hunter, fixed = game_of(table).rolling, table.get(Hunter, call.hunter), topics.CALL.terms(call)["picks"]
    options = [(option.words, {**option.picks, **fixed}) for option in rolling.options(table, hunter, fixed)]
    return [(words, rolling.test(table, hunter, one, rolling.standing(table, hunter, one))) for words, one in options]


class CallForm(Action):
    submit = "Call"

    def prepare(self) -> None:
        here = self.table.hunters_tonight
        if not here:
            raise Refusal("No hunter is here to call on. Invite a player, or mark someone as back.")
        picked = [self.args["hunter"]] if "hunter" in self.args else [hunter.key for hunter in here]
        messages = {"required": "Pick at least one hunter.", "invalid_choice": "That hunter is not here tonight."}
        self.fields["who"] = PickMany("Who", named(here), required=True, initial=picked, error_messages=messages)
        self.fields.update(self.game.rolling.call_fields(self.table))
        self.fields["why"] = Words("Why", help_text="A few words for the players")

    def picks(self) -> Picks:
        """What the GM has fixed."""
        picks: Picks = self.game.rolling.called(self.table, self.cleaned_data)
        return picks

    def why(self) -> str:
        return str(self.cleaned_data["why"])

    def perform(self, change: Change) -> None:
        who, picks = self.cleaned_data["who"], self.picks()
        names = ", ".join(self.table.get(Hunter, key).name for key in who)
        if len(who) == len(self.table.hunters_tonight) > 2:
            names = "everyone"
        hunter = who[0] if len(who) == 1 else ""
        change.log(kinds.CALL, f"The GM calls on {names}", hunter=hunter, body=self.why())
        change.say(self.game.rolling.describe_call(self.table, picks))
        ask(change, who, picks, self.why())
