"""The GM writes to the table or to one hunter, who may share it. The other way round is in whispers.py."""

from typing import Any

from campaigns.core.actions.base import Action, action, audience_field
from campaigns.core.forms.fields import MarkdownField
from campaigns.core.journal import kinds, topics
from campaigns.core.journal.change import Change
from campaigns.core.journal.log import is_private_message
from campaigns.core.rendering.presenters import presents
from campaigns.core.rendering.prose import as_told, draw_told
from campaigns.core.state.notices import Button, Notice, dismissal
from campaigns.core.state.pieces import Hunter
from campaigns.core.state.prompts import Prompt
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import EVERYONE, Viewer
from campaigns.core.util import limits
from campaigns.core.util.refusals import AlreadyDone, Refusal


@presents(topics.MESSAGE)
def _message(table: Table, prompt: Prompt, viewer: Viewer) -> Notice | None:
    answer = Button("Whisper back", "whisper", {"prompt": prompt.key}, opens=True)
    buttons = [
        answer,
        Button("Share", "share-message", {"entry": prompt.entry}),
        dismissal(prompt, "Keep it to myself"),
    ]
    prose = draw_told(topics.MESSAGE.terms(prompt)["text"])
    return None if viewer.is_gm else Notice("A message for you alone", "", buttons, icon="message", prose=prose)


@action("message")
class SendMessage(Action):
    """With a `prompt`, it answers that whisper."""

    title = "Send a message"
    submit = "Send"
    text = MarkdownField("Message", 3, required=True)

    def prepare(self) -> None:
        if (meant := self.table.find(Hunter, self.args.get("hunter", ""))) and meant.retired:
            # They have no chip, and a message with none picked is for everyone.
            raise Refusal(f"{meant.name} has retired, so nobody would read this.")
        self.fields["to"] = audience_field(self.table, "To", initial=self.args.get("hunter", EVERYONE))
        self.whispers = [one for one in self.table.prompts(topics.WHISPER) if one.key == self.args.get("prompt")]
        self.intro = " ".join(f"“{topics.WHISPER.terms(one)['text']}”" for one in self.whispers)

    def perform(self, change: Change) -> None:
        holder = self.table.find(Hunter, self.cleaned_data["to"])
        if not (text := as_told(self.table, self.cleaned_data["text"], self.cleaned_data["to"])):
            raise Refusal("All of that is an aside, which only you would see. Close it with %% or take it out.")
        if len(text) > limits.PROSE_LENGTH:
            raise Refusal(
                f"With the names that its links stand for, that comes to {len(text):,} characters. "
                f"A message holds at most {limits.PROSE_LENGTH:,}, so send it in parts."
            )
        if holder:
            where: dict[str, Any] = {"audience": holder.key, "hunter": holder.key, "state": {"shared": False}}
            entry = change.log(kinds.MESSAGE, f"A message for {holder.name}", body=text, **where)
            change.add(topics.MESSAGE.prompt({"text": text}, hunter=holder.key, entry=entry.key))
        else:
            change.log(kinds.MESSAGE, "The GM says", audience=EVERYONE, body=text)
        for whisper in self.whispers:
            change.answer(whisper)


@action("share-message", players=True)
class ShareMessage(Action):
    title = submit = "Share the message"

    def perform(self, change: Change) -> None:
        entry = change.own(self.named.entry)
        if not is_private_message(entry) or entry.void:
            raise Refusal("That is not a private message.")
        if entry.data["state"]["shared"]:
            raise AlreadyDone("That message is shared already.")
        text = f"{self.table.get(Hunter, entry.hunter).name} shares a message"
        change.log(kinds.MESSAGE, text, audience=EVERYONE, hunter=entry.hunter, follows=entry, body=entry.data["body"])
        change.set(entry, "data.state.shared", True)
        for prompt in self.table.prompts(topics.MESSAGE, entry=entry.key):
            change.answer(prompt)
