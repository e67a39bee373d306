"""Clues, messages and the GM's notepad."""

from typing import Any

from django.utils.text import Truncator

from campaigns.actions.base import Action, action
from campaigns.actions.editing import EditAction
from campaigns.actions.pictures import picture_button
from campaigns.basics.refusals import AlreadyDone, Forbidden, Refusal
from campaigns.display.presenters import presents
from campaigns.forms.fields import Pick, ProseField, named
from campaigns.journal import kinds, topics
from campaigns.journal.change import Change
from campaigns.journal.log import is_whisper
from campaigns.models import Entry
from campaigns.state.notices import Button, Notice, dismissal
from campaigns.state.pieces import Clue, Hunter, Notepad
from campaigns.state.prompts import Prompt
from campaigns.state.table import Table
from campaigns.state.viewers import EVERYONE, GM_ONLY, Viewer

# So much of a changed clue says which one it is.
NAMING = 300


def audience_field(table: Table, label: str, *first: tuple[str, str], **options: Any) -> Pick:
    return Pick(label, [*first, (EVERYONE, "The table"), *named(table.hunters)], **options)


def reveal_clue(change: Change, clue: Clue, audience: str, follows: Entry | None = None) -> None:
    holder = change.table.find(Hunter, audience)
    text = f"A clue for {holder.name}" if holder else "A clue"
    change.log(kinds.CLUE_FOUND, text, audience=audience, hunter=audience, follows=follows, body=clue.text)
    if holder and clue.audience != GM_ONLY:
        # Another hunter holds this one, and keeps it.
        clue = Clue(text=clue.text, picture=clue.picture)
    if clue.key not in change.table.pieces:
        change.add(clue)
    change.set(clue, "audience", audience)
    if holder:
        change.add(topics.CLUE_IN_HAND.prompt({"clue": clue.key}, hunter=holder.key))
    else:
        for offer in offers_to_share(change.table, clue):
            change.remove(offer)


def offers_to_share(table: Table, clue: Clue) -> list[Prompt]:
    offers = table.prompts(topics.CLUE_IN_HAND)
    return [offer for offer in offers if topics.CLUE_IN_HAND.terms(offer)["clue"] == clue.key]


@presents(topics.CLUE_IN_HAND)
def _clue_in_hand(table: Table, prompt: Prompt, viewer: Viewer) -> Notice | None:
    clue = table.find(Clue, topics.CLUE_IN_HAND.terms(prompt)["clue"])
    if viewer.is_gm or not clue or clue.audience != prompt.hunter:
        return None
    share = Button("Share", "share-clue", {"clue": clue.key})
    return Notice("A clue for you alone", clue.text, [share, dismissal(prompt, "Keep it to myself")], icon="clue")


@presents(topics.MESSAGE)
def _message(table: Table, prompt: Prompt, viewer: Viewer) -> Notice | None:
    buttons = [Button("Share", "share-message", {"entry": prompt.entry}), dismissal(prompt, "Keep it to myself")]
    text = topics.MESSAGE.terms(prompt)["text"]
    return None if viewer.is_gm else Notice("A message for you alone", text, buttons, icon="message")


@action("edit-clue")
class EditClue(EditAction):
    def prepare(self) -> None:
        is_new = "clue" not in self.args
        self.title = "New clue" if is_new else "Edit the clue"
        clue = Clue(text="") if is_new else self.subject(Clue)
        self.edit(clue, {"text": ProseField("Clue", 3, required=True)}, is_new=is_new, blank="text")
        if is_new:
            self.fields["to"] = audience_field(self.table, "Show it to", (GM_ONLY, "Nobody yet"))
        elif clue.audience != GM_ONLY:
            holder = self.table.find(Hunter, clue.audience)
            self.intro = f"{holder.name if holder else 'Everyone'} has this clue, and sees your changes at once."

    def buttons(self) -> list[Button]:
        about = {"clue": self.piece.key}
        give = Button("Give to one hunter", "reveal-clue", about, opens=True, style="quiet", icon="eye")
        return [] if self.is_new else [give, picture_button(about), Button("Remove", "remove", about, style="quiet")]

    def perform(self, change: Change) -> None:
        clue = Clue.model_validate(self.edited().model_dump())
        to = self.cleaned_data.get("to", GM_ONLY) if "to" in self.data else GM_ONLY
        reveals = to != GM_ONLY and clue.audience not in (EVERYONE, to)
        if self.is_new and not reveals:
            self.record(change, kinds.CLUE, "Prepared a clue", body=clue.text)
        elif not self.is_new and (self.changes or not reveals):
            self.record(change, kinds.CLUE, "Changed a clue", body=Truncator(clue.text).chars(NAMING))
        if reveals:
            reveal_clue(change, clue, to)


@action("reveal-clue")
class RevealClue(Action):
    title = "Reveal the clue"
    submit = "Reveal"

    def prepare(self) -> None:
        self.clue = self.subject(Clue)
        self.intro = self.clue.text
        self.fields["to"] = audience_field(self.table, "To")

    def perform(self, change: Change) -> None:
        if self.clue.audience in (EVERYONE, self.cleaned_data["to"]):
            raise AlreadyDone("They have that clue already.")
        reveal_clue(change, self.clue, self.cleaned_data["to"])


@action("share-clue", players=True)
class ShareClue(Action):
    title = submit = "Share the clue"

    def perform(self, change: Change) -> None:
        clue = self.subject(Clue)
        if clue.audience == EVERYONE:
            raise AlreadyDone("The table has that clue already.")
        holder = self.table.find(Hunter, clue.audience)
        if not holder or not self.visit.acts_for(holder.key):
            raise Forbidden("That clue is not yours to share.")
        given = change.cause_of(clue, "audience")
        text = f"{holder.name} shares a clue"
        change.log(kinds.CLUE_FOUND, text, audience=EVERYONE, hunter=holder.key, follows=given, body=clue.text)
        change.set(clue, "audience", EVERYONE)
        for offer in offers_to_share(self.table, clue):
            change.answer(offer)


@action("message")
class SendMessage(Action):
    title = "Send a message"
    submit = "Send"
    text = ProseField("Message", 3, required=True)

    def prepare(self) -> None:
        self.fields["to"] = audience_field(self.table, "To", initial=self.args.get("hunter", EVERYONE))

    def perform(self, change: Change) -> None:
        text, holder = self.cleaned_data["text"], self.table.find(Hunter, self.cleaned_data["to"])
        if not holder:
            change.log(kinds.MESSAGE, "The GM says", audience=EVERYONE, body=text)
            return
        where: dict[str, Any] = {"audience": holder.key, "hunter": holder.key}
        entry = change.log(kinds.MESSAGE, f"A message for {holder.name}", body=text, state={"shared": False}, **where)
        change.add(topics.MESSAGE.prompt({"text": text}, hunter=holder.key, entry=entry.key))


@action("share-message", players=True)
class ShareMessage(Action):
    title = submit = "Share the message"

    def perform(self, change: Change) -> None:
        entry = change.own(self.entry)
        if not is_whisper(entry) or entry.void:
            raise Refusal("That is not a private message.")
        if entry.data["state"]["shared"]:
            raise AlreadyDone("That message is shared already.")
        text = f"{self.table.get(Hunter, entry.hunter).name} shares a message"
        change.log(kinds.MESSAGE, text, audience=EVERYONE, hunter=entry.hunter, follows=entry, body=entry.data["body"])
        change.set(entry, "data.state.shared", True)
        for prompt in self.table.prompts(topics.MESSAGE, entry=entry.key):
            change.answer(prompt)


@action("notepad")
class EditNotepad(EditAction):
    title = "Notepad"

    def prepare(self) -> None:
        text = ProseField("Your notes on the campaign", 14, help_text="Only GMs see these.")
        self.edit(self.table.get(Notepad, "notepad"), {"text": text})

    def perform(self, change: Change) -> None:
        self.record(change, kinds.NOTEPAD, "Wrote in the notepad")
