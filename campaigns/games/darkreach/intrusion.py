"""A full Intrusion Clock, and the intrusions that the GM has prepared for it."""

from django.core.exceptions import ValidationError

from campaigns.actions.base import action
from campaigns.actions.events import FOR_THE_GM, FOR_THE_TABLE, TellEvent, is_ready, pending_events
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


def _offered(event: Event) -> tuple[str, str]:
    """A chip's words, and its small print."""
    hints = [] if is_ready(event) else ["You check these words before the table gets them."]
    if event.notes:
        hints.append(f"{FOR_THE_GM}: {event.notes}")
    return event.text or "No words for the table yet", " ".join(hints)


@action("intrude", game=KEY)
class Intrude(TellEvent):
    """It offers every obstacle or, with an `event` in the query, asks for the words of that one."""

    title = "The intrusion"
    submit = "Bring it in"

    def prepare(self) -> None:
        if not is_full(self.table):
            raise AlreadyDone("The clock is not full.")
        if "event" in self.args:
            self.ask_about(self.subject(Event))
            return
        events = pending_events(self.table)
        choices = [*((event.key, _offered(event)) for event in events), *same(STOCK_INTRUSIONS)]
        self.watched += [(event.text, event.is_for_the_table) for event in events]
        self.fields["obstacle"] = Pick(FOR_THE_TABLE, choices, "list", required=False)
        self.fields["typed"] = Words("Or in your own words")

    def clean(self) -> None:
        if not (self.errors or self.event or self.cleaned_data["obstacle"] or self.cleaned_data["typed"]):
            raise ValidationError("Pick an obstacle, or type one.")

    def perform(self, change: Change) -> None:
        typed, picked = self.cleaned_data.get("typed"), self.cleaned_data.get("obstacle", "")
        event = None if typed else self.event or self.table.find(Event, picked)
        if event and not (self.event or is_ready(event)):
            self.next_dialog = Button("", self.name, {"event": event.key})
            return
        change.log(INTRUDED, f"Intrusion: {self.words_for(event) if event else typed or picked}", moment="intrusion")
        change.set(self.table.tracker(INTRUSION), "value", 0)
        change.say("The clock returns to 0")
        if event:
            self.use_up(change, event)
