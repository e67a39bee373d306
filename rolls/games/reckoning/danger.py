"""Danger at work: goons, events prepared for a level, and the price of an Overreach at the top."""

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import Words
from campaigns.core.game_api.game import EventList
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.state.notices import Button, Notice
from campaigns.core.state.pieces import Event, Foe
from campaigns.core.state.table import Table
from campaigns.core.util.refusals import Refusal
from campaigns.play.events import FOR_THE_TABLE, TellEvent, is_ready, pending_events
from campaigns.play.foes import add_copy
from campaigns.rules.reckoning.cell import TRACKER_MOST
from rolls.games.reckoning.names import DANGER, KEY
from rolls.games.reckoning.topics import CONSEQUENCE

DANGER_EVENTS = EventList(
    title="Danger events",
    intro="Your inbox reminds you of each when Danger reaches its level.",
    logged="Prepared an event for Danger {level}",
    usual_level=3,
    levels=range(1, TRACKER_MOST + 1),
    level_label="At Danger",
)


def events_due(table: Table) -> list[Notice]:
    return [_due(event) for event in pending_events(table) if event.level <= table.tracker(DANGER).value]


def _due(event: Event) -> Notice:
    """One tap sets the event off only if the notice shows all of its words, and they are all for the table."""
    about = {"event": event.key}
    buttons = [
        Button("Drop it", "remove", about, style="quiet"),
        Button("It happens", "set-off", about, opens=bool(event.notes) or not is_ready(event), style="ember"),
    ]
    detail = f"For the table: “{event.text}”" if is_ready(event) else event.text or event.notes
    return Notice(f"Danger has reached {event.level}", detail, buttons, "clock", True, event.key)


@action("set-off", game=KEY)
class SetOff(TellEvent):
    title = "The event happens"
    submit = "Tell the table"

    def prepare(self) -> None:
        self.ask_about(self.named.piece(Event))

    def perform(self, change: Change) -> None:
        event = self.named.piece(Event)
        change.log(kinds.EVENT, self.words_for(event), moment="intrusion")
        self.use_up(change, event)


@action("consequence", game=KEY)
class NameConsequence(Action):
    title = "The price of Overreach"
    submit = "Tell the table"
    text = Words(FOR_THE_TABLE, required=True)

    def prepare(self) -> None:
        self.waiting = self.named.prompt(CONSEQUENCE)

    def perform(self, change: Change) -> None:
        change.log(kinds.EVENT, self.cleaned_data["text"], follows=change.entry(self.waiting.entry), moment="intrusion")
        change.answer(self.waiting)


@action("goons", game=KEY)
class AddGoons(Action):
    title = submit = "Add goons"

    def perform(self, change: Change) -> None:
        foe, danger = self.named.piece(Foe), self.table.tracker(DANGER).value
        if not danger:
            raise Refusal("Danger is 0, so no goons come.")
        change.log(kinds.FOE, f"Danger {danger} brings goons", audience=foe.audience)
        for _ in range(danger):
            add_copy(change, foe, foe.sheet.unhurt(), shares_page=True)
