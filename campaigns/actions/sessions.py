"""Game sessions, and their recaps."""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaigns.actions.base import Action, action
from campaigns.actions.chapters import turn_chapter
from campaigns.actions.editing import EditAction
from campaigns.basics import limits
from campaigns.basics.refusals import AlreadyDone, Refusal
from campaigns.display.presenters import presents
from campaigns.display.recap import recap_of, story_as_markdown
from campaigns.forms.fields import MarkdownField
from campaigns.journal import kinds, timeline, topics
from campaigns.journal.change import Change
from campaigns.journal.draft import with_value
from campaigns.live.transaction import changing
from campaigns.models import Entry
from campaigns.seating.access import Visit
from campaigns.state.notices import Button, Notice, dismissal
from campaigns.state.pieces import GameSession, Hunter, Piece
from campaigns.state.prompts import Prompt
from campaigns.state.table import Table
from campaigns.state.viewers import SCREEN, Viewer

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
        self.undone_start = _undone_start(self.table, self.number)
        self.at_start = _rewound(self.table, self.undone_start) if self.undone_start else self.table
        self.fields.update(self.game.session_start_fields(self.at_start))
        notes = []
        if self.table.session:
            notes.append(f"This closes session {self.table.session.number}.")
            self.fields.update(self.game.session_end_fields(self.table))
        if self.undone_start:
            notes.append("It was begun tonight and undone. What was played since is kept, and is not healed.")
        self.intro = " ".join(notes)

    def summary(self) -> Sequence[str]:
        return self.game.session_start_preview(self.at_start, self.values())

    def perform(self, change: Change) -> None:
        earlier = self.undone_start
        session = change.piece(earlier.session) if earlier else GameSession(number=self.number, started=timezone.now())
        if earlier:
            since = Entry.objects.filter(campaign=self.table.campaign_id, id__gt=earlier.pk)
            since.exclude(kind=kinds.SESSION_END).update(session=session.key)
        answers, closes = _start_of(self.table, self.number), self.table.session.key if self.table.session else ""
        entry = change.log(kinds.SESSION_START, f"Session {self.number} begins", answers=answers, closes=closes)
        entry.session = session.key
        change.add(session)
        change.set(self.table.stage, "session", session.key)
        turn_chapter(change, closing=bool(self.table.session and not earlier))
        _stop_reminding(change)
        if self.table.session:
            self.game.end_session(change, self.cleaned_data)
        with change.in_place_of(earlier) if earlier else nullcontext():
            self.game.start_session(change, self.cleaned_data)


def _start_of(table: Table, number: int) -> str:
    return f"{table.key} {number}"


def _undone_start(table: Table, number: int) -> Entry | None:
    """The first start of this session, if that was tonight and has been undone after some play."""
    entries = Entry.objects.filter(campaign=table.campaign_id)
    starts = entries.filter(answers=_start_of(table, number), at__gt=timezone.now() - LONG_GAP).order_by("id")
    played = entries.filter(void=False).exclude(kind=kinds.SESSION_START)
    return next((start for start in starts if played.filter(session=start.session).exists()), None)


def _rewound(table: Table, entry: Entry) -> Table:
    """With the hunters as they were at that entry."""
    sheets = {hunter.key: hunter.model_dump(mode="json") for hunter in table.hunters}
    for (key, path), value in timeline.values_at(table.campaign_id, entry.pk, sheets).items():
        if path.startswith("sheet."):
            sheets[key] = with_value(sheets[key], path.split("."), value)
    hunters = {key: table.game.read_piece(Hunter.kind, sheet) for key, sheet in sheets.items()}
    return Table(table.campaign_id, table.key, table.game, table.revision, table.title, table.held | hunters, {})


@action("end-session")
class EndSession(Action):
    submit = "End session"

    def prepare(self) -> None:
        if not (session := self.table.session):
            raise AlreadyDone("That session has already ended.")
        self.session, self.title = session, f"End session {session.number}"
        if self.is_outdated:
            raise AlreadyDone(f"That session has already ended. Session {session.number} is open now.")
        self.fields.update(self.game.session_end_fields(self.table))

    def perform(self, change: Change) -> None:
        start = change.cause_of(self.session, "present")
        change.log(kinds.SESSION_END, f"Session {self.session.number} ends", needs=start.key if start else "")
        change.set(self.table.stage, "session", "")
        turn_chapter(change, closing=True)
        _stop_reminding(change)
        self.game.end_session(change, self.cleaned_data)
        for hunter in self.table.hunters:
            if hunter.away:
                change.set(hunter, "away", False)
                change.say(f"{hunter.name} is no longer marked away")


def _session_ended_by(entry: Entry) -> str:
    return entry.session if entry.kind == kinds.SESSION_END else entry.data.get("closes", "")


def refuse_a_second_ending(change: Change) -> None:
    """After a restore. The start of the next session ends one too, and each ending awards experience."""
    restored = [entry for entry in change.changed_entries.values() if not entry.void and _session_ended_by(entry)]
    for entry in restored:
        change.save_replayed("stage", "session")
        for effect in timeline.effects_on(change.table.campaign_id, "stage", "session").select_related("entry"):
            rival = effect.entry
            if effect.live and rival.key != entry.key and _session_ended_by(rival) == _session_ended_by(entry):
                raise Refusal(f"That session has been ended again since. First undo “{rival.text}”.")


def _stop_reminding(change: Change) -> None:
    for prompt in change.table.prompts(topics.LONG_GAP):
        change.remove(prompt)


def remind_after_long_gap(visit: Visit) -> bool:
    """GMs forget to end a session. Returns whether a reminder was added."""
    if not visit.table.session or visit.table.prompts(topics.LONG_GAP):
        return False
    last = Entry.objects.filter(campaign=visit.table.campaign_id, by="gm").order_by("id").only("at").last()
    if not last or timezone.now() - last.at < LONG_GAP:
        return False
    with changing(visit.table, visit.seat.role) as change:
        if not change.table.prompts(topics.LONG_GAP):
            change.put(topics.LONG_GAP.prompt({}))
    return True


@presents(topics.LONG_GAP)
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
        words = MarkdownField("Your words", 8, help_text="Everyone sees this at the top of the recap. Markdown works.")
        self.edit(self.session, {"words": words})

    def perform(self, change: Change) -> None:
        self.record(change, kinds.RECAP, f"Wrote on the recap of session {self.session.number}", prep=True)
        self.next_address = f"recap?session={self.session.key}"


@action("edit-recap")
class EditRecap(EditRecapWords):
    title = "Tell it your way"

    def prepare(self) -> None:
        self.session = self.subject(GameSession)
        hint = "Everyone reads this in place of the story from the log. An undo takes out only a line left as it was."
        self.edit(self.session, {"story": MarkdownField("The story", 16, help_text=hint)})

    def as_shown(self, piece: Piece) -> dict[str, Any]:
        story = self.session.story or story_as_markdown(recap_of(self.table, self.session, SCREEN), links=True)
        return {"story": story[: limits.PROSE_LENGTH].strip()}

    def buttons(self) -> list[Button]:
        again = Button(
            "Tell it from the log again", self.name, {"session": self.session.key, "story": ""}, style="quiet"
        )
        return [again] if self.session.story else []


@action("show-recap")
class ShowRecap(Action):
    """With no session in the query, takes the recap down."""

    title = submit = "Show on the screen"

    def perform(self, change: Change) -> None:
        if "session" in self.args:
            change.amend(self.table.room, recap=self.subject(GameSession).key, recap_lines=())
            self.next_address = "./"
        else:
            change.amend(self.table.room, recap="", recap_lines=())
