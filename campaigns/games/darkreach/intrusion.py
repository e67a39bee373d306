"""A full Intrusion Clock, and the intrusions that the GM has prepared for it."""

from django.core.exceptions import ValidationError

from campaigns.actions.base import Action, action
from campaigns.basics.refusals import AlreadyDone
from campaigns.forms.fields import Pick, Words, same
from campaigns.games.darkreach.names import INTRUSION, KEY
from campaigns.journal.change import Change
from campaigns.rules.darkreach.clock import CLOCK_TICKS, STOCK_INTRUSIONS
from campaigns.state.notices import Button, Notice
from campaigns.state.pieces import GM_ONLY, Event
from campaigns.state.table import Table


def is_full(table: Table) -> bool:
    return table.tracker(INTRUSION).value >= CLOCK_TICKS


def prepared(table: Table) -> list[Event]:
    return [event for event in table.all(Event) if not event.happened]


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
        choices = [*((event.key, event.text) for event in prepared(self.table)), *same(STOCK_INTRUSIONS)]
        self.fields["obstacle"] = Pick("What closes in", choices, "list", required=False)
        self.fields["typed"] = Words("Or in your own words")

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["obstacle"] or self.cleaned_data["typed"]):
            raise ValidationError("Pick an obstacle, or type one.")

    def perform(self, change: Change) -> None:
        typed, picked = self.cleaned_data["typed"], self.cleaned_data["obstacle"]
        event = None if typed else self.table.find(Event, picked)
        change.log("intrusion", f"Intrusion: {typed or (event.text if event else picked)}", moment="intrusion")
        change.set(self.table.tracker(INTRUSION), "value", 0)
        change.say("The clock returns to 0")
        if event:
            change.set(event, "happened", True)


@action("events", game=KEY)
class PrepareIntrusion(Action):
    template = "dialogs/events.html"
    title = "Prepared intrusions"
    intro = "These are offered when the clock is full, beside the three stock ones."
    submit = "Add to the list"
    next_dialog = Button("", "events")
    text = Words("An obstacle", required=True)

    def prepare(self) -> None:
        self.events = [(event, event.text) for event in prepared(self.table)]

    def perform(self, change: Change) -> None:
        change.log("prepared", "Prepared an intrusion", audience=GM_ONLY, body=self.cleaned_data["text"])
        change.add(Event(text=self.cleaned_data["text"], level=CLOCK_TICKS))
