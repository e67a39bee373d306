"""Events that the GM prepares for when a tracker reaches a level. Each game names them and sets them off."""

from django.http import Http404

from campaigns.core.actions.base import Action, action
from campaigns.core.actions.menus import Heading, menu_item
from campaigns.core.forms.fields import PickNumber, ProseField, Words
from campaigns.core.game_api.game import game_of
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.state.notices import Button
from campaigns.core.state.pieces import Event
from campaigns.core.state.table import Table
from campaigns.core.util import limits
from campaigns.core.util.refusals import AlreadyDone

FOR_THE_TABLE, FOR_THE_GM = "What the table is told", "For you alone"
UNMARKED = "These words were not marked as the table’s. Take out whatever is only for you."


def pending_events(table: Table) -> list[Event]:
    return sorted((event for event in table.all(Event) if not event.happened), key=lambda event: event.level)


def is_ready(event: Event) -> bool:
    """Whether the table can be told the event's words without the GM checking them first."""
    return event.is_for_the_table and bool(event.text)


@action("events")
class PrepareEvent(Action):
    template = "play/events.html"
    submit = "Add to the list"
    next_dialog = Button("", "events")

    text = Words(FOR_THE_TABLE, required=True, help_text="Every screen shows this when it happens")
    notes = Words(FOR_THE_GM, help_text="What to do or to ask then")

    def prepare(self) -> None:
        if not (wording := self.game.events):
            raise Http404("This game has no such action.")
        self.wording, self.title, self.intro = wording, wording.title, wording.intro
        if wording.levels:
            self.fields["level"] = PickNumber(wording.level_label, wording.levels, initial=wording.usual_level)
        self.events = pending_events(self.table)

    def perform(self, change: Change) -> None:
        event = Event(is_for_the_table=True, **{"level": self.wording.usual_level} | self.cleaned_data)
        change.log(kinds.PREPARED, self.wording.logged.format(level=event.level), body=event.text, prep=True)
        change.add(event)


class TellEvent(Action):
    """The base of the actions that set an event off. The GM must confirm words that are not marked as the table's."""

    event: Event | None = None
    template = "play/event.html"

    def ask_about(self, event: Event) -> None:
        if event.happened:
            raise AlreadyDone("That has happened.")
        self.event = event
        self.watched += [event.text, event.notes]
        help_text = "Every screen shows this" if event.is_for_the_table else UNMARKED
        field = ProseField(FOR_THE_TABLE, 3, max_length=limits.LINE_LENGTH, initial=event.text, help_text=help_text)
        field.required = "text" in self.data or not self.is_bound or not is_ready(event)
        self.fields["text"] = field

    def words_for(self, event: Event) -> str:
        return " ".join(self.cleaned_data.get("text", "").split()) or event.text

    def use_up(self, change: Change, event: Event) -> None:
        """Call this after logging the event. It adds the words that the GM held back to that card, for the GM alone."""
        is_reworded = not event.is_for_the_table and self.words_for(event) != event.text
        for words in filter(None, (event.text if is_reworded else "", event.notes)):
            change.say(words, to_gm=True)
        change.set(event, "happened", True)


def _title_of_the_list(table: Table) -> str:
    return events.title if (events := game_of(table).events) else ""


menu_item(Heading.PLAY, _title_of_the_list, "clock", action="events", order=20)
