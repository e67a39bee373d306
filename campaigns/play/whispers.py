"""A player writes to the GM, and no other seat hears of it."""

from django.utils.text import Truncator

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import ProseField
from campaigns.core.journal import kinds, topics
from campaigns.core.journal.change import Change
from campaigns.core.markdown.parsing import plain_words
from campaigns.core.rendering.presenters import hunter_name, presents
from campaigns.core.state.notices import Button, Notice, dismissal
from campaigns.core.state.prompts import Prompt
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import Viewer
from campaigns.core.util import limits

# So much of a message reminds the GM which one a whisper answers.
QUOTED = 80


@action("whisper", players=True)
class Whisper(Action):
    """With a `prompt`, it answers that secret message."""

    title = "Whisper to the GM"
    submit = "Send"
    when_done = "Sent. Only the GM reads it."
    needs_key = True
    text = ProseField(
        "Your whisper", 4, required=True, max_length=limits.WHISPER_LENGTH, help_text="Only the GM reads it."
    )

    def prepare(self) -> None:
        waiting = self.table.prompts(topics.MESSAGE, hunter=self.named.hunter.key)
        self.message = next((one for one in waiting if one.key == self.args.get("prompt")), None)
        if self.message:
            self.intro = f"“{plain_words(topics.MESSAGE.terms(self.message)['text'])}”"

    def perform(self, change: Change) -> None:
        text, hunter = self.cleaned_data["text"], self.named.hunter
        entry = change.log(kinds.WHISPER, f"{hunter.name} whispers to the GM", hunter=hunter.key, body=text)
        asked = f" (In answer to {Truncator(self.intro[: 2 * QUOTED]).chars(QUOTED, '…”')})" if self.message else ""
        change.add(topics.WHISPER.prompt({"text": text + asked}, hunter=hunter.key, entry=entry.key))
        if self.message:
            change.answer(self.message)


@presents(topics.WHISPER)
def _whisper(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    answer = Button("Answer", "message", {"hunter": prompt.hunter, "prompt": prompt.key}, opens=True)
    title, text = f"{hunter_name(table, prompt)} whispers", topics.WHISPER.terms(prompt)["text"]
    return Notice(title, text, [dismissal(prompt, "Mark as read"), answer], "message", urgent=True)
