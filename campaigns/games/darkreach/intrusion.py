"""A full Intrusion Clock, and the intrusions that the GM has prepared for it."""

from django.core.exceptions import ValidationError

from campaigns.actions.base import Action, action
from campaigns.actions.events import pending_events
from campaigns.basics.refusals import AlreadyDone
from campaigns.forms.fields import Pick, Words, same
from campaigns.games.darkreach.kinds import INTRUDED
from campaigns.games.darkreach.names import INTRUSION, KEY
from campaigns.journal.change import Change
from campaigns.rules.darkreach.clock import CLOCK_TICKS, STOCK_INTRUSIONS
from campaigns.seam.game import EventList
from campaigns.state.notices import Button, Notice
from campaigns.state.pieces import Event
from campaigns.state.table import Table

PREPARED_INTRUSIONS = EventList(
    title="Prepared intrusions",
    intro="These are offered when the clock is full, beside the three stock ones.",
    text_label="An obstacle",
    logged="Prepared an intrusion",
    usual_level=CLOCK_TICKS,
)


def is_full(table: Table) -> bool:
    return table.tracker(INTRUSION).value >= CLOCK_TICKS


def full_clock(table: Table) -> list[Notice]:
    if not is_full(table):
        return []
    bring = Button("Bring in the intrusion", "intrude", opens=True, style="ember")
    return [Notice("The clock is full", "Name an obstacle; the clock returns to 0.", [bring], "clock", True, "clock")]


@action("intrude", game=KEY)
class Intrude(Action):
    title = "The intrusion"
    submit = "Bring it in"

    def prepare(self) -> None:
        if not is_full(self.table):
            raise AlreadyDone("The clock is not full.")
        choices = [*((event.key, event.text) for event in pending_events(self.table)), *same(STOCK_INTRUSIONS)]
        self.fields["obstacle"] = Pick("What closes in", choices, "list", required=False)
        self.fields["typed"] = Words("Or in your own words")

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["obstacle"] or self.cleaned_data["typed"]):
            raise ValidationError("Pick an obstacle, or type one.")

    def perform(self, change: Change) -> None:
        typed, picked = self.cleaned_data["typed"], self.cleaned_data["obstacle"]
        event = None if typed else self.table.find(Event, picked)
        change.log(INTRUDED, f"Intrusion: {typed or (event.text if event else picked)}", moment="intrusion")
        change.set(self.table.tracker(INTRUSION), "value", 0)
        change.say("The clock returns to 0")
        if event:
            change.set(event, "happened", True)
