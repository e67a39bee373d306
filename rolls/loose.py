"""A loose roll of any number of d10s."""

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import Number, Switch, Words
from campaigns.core.journal.change import Change
from campaigns.core.journal.kinds import LOOSE_ROLL
from campaigns.core.state.roll_record import Roll
from campaigns.core.state.viewers import EVERYONE, GM_ONLY
from campaigns.rules.loose import MOST_DICE, LooseTest
from rolls.throwing import log_roll, throw_for


@action("loose", players=True)
class LooseRoll(Action):
    title = "Loose dice"
    intro = "No rule judges these, and nothing follows from them."
    submit = "Throw the dice"
    needs_key = True
    count = Number("How many d10s", 1, MOST_DICE, initial=1)
    purpose = Words("What for")
    private = Switch("Private")

    def perform(self, change: Change) -> None:
        test = LooseTest(count=self.cleaned_data["count"], purpose=self.cleaned_data["purpose"])
        who, hunter = ("The GM", "") if self.visit.is_gm else (self.named.hunter.name, self.named.hunter.key)
        audience = (hunter or GM_ONLY) if self.cleaned_data["private"] else EVERYONE
        log_roll(change, LOOSE_ROLL, Roll(who=who, test=test, throw=throw_for(test)), hunter=hunter, audience=audience)
