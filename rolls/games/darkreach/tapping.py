"""Marking harm by tapping its boxes on the sheet."""

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import Number
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.state.viewers import EVERYONE
from campaigns.core.util import limits
from campaigns.core.util.refusals import AlreadyDone
from rolls.games.darkreach.harm import harm
from rolls.games.darkreach.names import KEY


@action("tap-track", players=True, game=KEY)
class TapHarm(Action):
    """The page sends what its taps added or cleared, not the total, so harm that the GM dealt meanwhile stays."""

    title = "Harm"
    submit = "Apply"
    harm = Number("Harm to add", -limits.AMOUNT, limits.AMOUNT, initial=1, help_text="A minus sign heals")

    def perform(self, change: Change) -> None:
        hunter = self.named.hunter
        amount = max(self.cleaned_data["harm"], -hunter.sheet.harm)
        if not amount:
            raise AlreadyDone("That leaves the harm as it is.")
        text = f"{hunter.name} takes {amount} harm" if amount > 0 else f"{hunter.name} heals {-amount} harm"
        change.log(kinds.SHEET, text, audience=EVERYONE, hunter=hunter.key, tapped="harm")
        harm(change, hunter, self.cleaned_data["harm"])
