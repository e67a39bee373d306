"""Marking a Health or Willpower track by tapping its boxes on the sheet."""

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import Number, Pick
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.state.viewers import EVERYONE
from campaigns.core.util.refusals import AlreadyDone
from campaigns.rules.reckoning.damage import MOST_BOXES
from rolls.games.reckoning.damage import TRACKS
from rolls.games.reckoning.names import KEY
from rolls.games.reckoning.tracks import change_track, say_track


@action("tap-track", players=True, game=KEY)
class TapTrack(Action):
    """The page sends what its taps added and cleared, not the totals, so a mark that the GM made meanwhile stays."""

    title = "Damage"
    submit = "Apply"
    track = Pick("Track", TRACKS)
    superficial = Number("Superficial to add", -MOST_BOXES, MOST_BOXES, empty=0, help_text="A minus sign heals")
    aggravated = Number("Aggravated to add", -MOST_BOXES, MOST_BOXES, empty=0, help_text="A minus sign heals")

    def perform(self, change: Change) -> None:
        hunter, name = self.named.hunter, self.cleaned_data["track"]
        amounts = self.cleaned_data["superficial"], self.cleaned_data["aggravated"]
        before = hunter.sheet.tracks[name]
        after = before.adjusted(*amounts)
        if after == before:
            raise AlreadyDone(f"That leaves {name.capitalize()} as it is.")
        deed = _deed(after.superficial - before.superficial, after.aggravated - before.aggravated)
        text = f"{hunter.name} {deed.format(track=name.capitalize())}"
        change.log(kinds.SHEET, text, audience=EVERYONE, hunter=hunter.key, tapped=name)
        say_track(change, hunter, name, change_track(change, hunter, name, "adjusted", *amounts))


def _deed(superficial: int, aggravated: int) -> str:
    if superficial == -aggravated and aggravated > 0:
        return f"turns {aggravated} Superficial {{track}} Aggravated"
    amounts = {"Superficial": superficial, "Aggravated": aggravated}
    marked = " and ".join(f"{amount} {kind}" for kind, amount in amounts.items() if amount > 0)
    healed = " and ".join(f"{-amount} {kind}" for kind, amount in amounts.items() if amount < 0)
    if marked and healed:
        return f"heals {healed} and marks {marked} {{track}}"
    return f"marks {marked} {{track}}" if marked else f"heals {healed} {{track}}"
