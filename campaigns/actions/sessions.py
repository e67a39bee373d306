"""Game sessions, and their recaps."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from campaigns.access import Visit
from campaigns.actions.base import Action, action
from campaigns.actions.editing import EditAction
from campaigns.errors import AlreadyDone
from campaigns.forms.fields import ProseField
from campaigns.journal.change import Change
from campaigns.journal.transaction import changing
from campaigns.models import Entry
from campaigns.notices import Button, Notice, dismissal, presents
from campaigns.pieces import GM_ONLY, GameSession, Prompt
from campaigns.recap import previously
from campaigns.table import Table
from campaigns.viewers import Viewer

LONG_GAP = timedelta(hours=12)


@action("start-session")
class StartSession(Action):
    previews = True
    submit = "Heal and start"

    def prepare(self) -> None:
        self.number = self.table.next_session_number
        # The button names the session that it starts, so that two GMs or two tabs heal the cell once.
        if self.args.get("number", str(self.number)) != str(self.number):
            raise AlreadyDone("That session has started already.")
        self.title = f"Start session {self.number}"
        self.intro = f"This closes session {self.table.session.number}." if self.table.session else ""
        self.fields.update(self.game.session_start_fields(self.table))

    def summary(self) -> Sequence[str]:
        return self.game.session_start_preview(self.table, self.values())

    def perform(self, change: Change) -> None:
        session = GameSession(number=self.number, started=timezone.now())
        entry = change.log("session-start", f"Session {self.number} begins", answers=f"{self.table.key} {self.number}")
        entry.session = session.key
        change.add(session)
        change.set(self.table.stage, "session", session.key)
        _stop_reminding(change)
        self.game.start_session(change, self.cleaned_data)


@action("end-session")
class EndSession(Action):
    submit = "End session"

    def prepare(self) -> None:
        if not (session := self.table.session):
            raise AlreadyDone("No session is open.")
        self.session, self.title = session, f"End session {session.number}"
        self.fields.update(self.game.session_end_fields(self.table))

    def perform(self, change: Change) -> None:
        change.log("session-end", f"Session {self.session.number} ends")
        change.set(self.table.stage, "session", "")
        _stop_reminding(change)
        self.game.end_session(change, self.cleaned_data)
        for hunter in self.table.hunters:
            if hunter.away:
                change.set(hunter, "away", False)
                change.say(f"{hunter.name} is no longer marked away")


def _stop_reminding(change: Change) -> None:
    for prompt in change.table.prompts("long-gap"):
        change.remove(prompt)


def remind_after_long_gap(visit: Visit) -> bool:
    """GMs forget to end a session. Returns whether a reminder was added."""
    if not visit.table.session or visit.table.prompts("long-gap"):
        return False
    last = Entry.objects.filter(campaign=visit.table.campaign_id, by="gm").order_by("id").only("at").last()
    if not last or timezone.now() - last.at < LONG_GAP:
        return False
    with changing(visit.table, visit.seat.role) as change:
        if not change.table.prompts("long-gap"):
            change.put(Prompt(topic="long-gap", for_gm=True, audience=GM_ONLY))
    return True


@presents("long-gap")
def _long_gap(table: Table, prompt: Prompt, viewer: Viewer) -> Notice | None:
    if not table.session:
        return None
    number = table.next_session_number
    start = Button(f"Start session {number}", "start-session", {"number": number}, opens=True, style="ember")
    title = f"Session {table.session.number} is still open"
    return Notice(title, "It has been a while. Close it and start the next?", [dismissal(prompt, "Not now"), start])


@action("recap-words")
class EditRecapWords(EditAction):
    title = "Your words on the recap"

    def prepare(self) -> None:
        self.session = self.subject(GameSession)
        words = ProseField("Your words", 8, help_text="Everyone sees this at the top of the recap. Markdown works.")
        self.edit(self.session, {"words": words})

    def perform(self, change: Change) -> None:
        self.record(change, "recap", f"Wrote on the recap of session {self.session.number}", audience=GM_ONLY)
        self.next_address = f"recap?session={self.session.key}"


@action("show-recap")
class ShowRecap(Action):
    """With no session in the query, takes the recap down."""

    title = submit = "Show on the screen"

    def perform(self, change: Change) -> None:
        if "session" in self.args:
            session = self.subject(GameSession)
            change.amend(self.table.room, recap=session.key, recap_lines=previously(self.table, session))
            self.next_address = "./"
        else:
            change.amend(self.table.room, recap="", recap_lines=())
