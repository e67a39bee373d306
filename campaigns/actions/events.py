"""Events that the GM prepares for when a tracker reaches a level. Each game words them, and sets them off."""

from django.http import Http404

from campaigns.actions.base import Action, action
from campaigns.forms.fields import PickNumber, Words
from campaigns.journal import kinds
from campaigns.journal.change import Change
from campaigns.state.notices import Button
from campaigns.state.pieces import Event
from campaigns.state.table import Table


def pending_events(table: Table) -> list[Event]:
    return sorted((event for event in table.all(Event) if not event.happened), key=lambda event: event.level)


@action("events")
class PrepareEvent(Action):
    template = "dialogs/events.html"
    submit = "Add to the list"
    next_dialog = Button("", "events")

    def prepare(self) -> None:
        if not (wording := self.game.events):
            raise Http404("This game has no such action.")
        self.wording, self.title, self.intro = wording, wording.title, wording.intro
        self.fields["text"] = Words(wording.text_label, required=True)
        if wording.levels:
            self.fields["level"] = PickNumber(wording.level_label, wording.levels, initial=wording.usual_level)
        self.events = [
            (one, wording.listed.format(level=one.level, text=one.text)) for one in pending_events(self.table)
        ]

    def perform(self, change: Change) -> None:
        event = Event(text=self.cleaned_data["text"], level=self.cleaned_data.get("level", self.wording.usual_level))
        change.log(kinds.PREPARED, self.wording.logged.format(level=event.level), body=event.text, prep=True)
        change.add(event)
