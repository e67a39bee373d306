"""The GM's side of the safety tools. Raising the X-card and adding a line are in views/safety.py, and need no seat."""

from campaigns.actions.base import Action, action
from campaigns.basics.keys import fingerprint
from campaigns.basics.refusals import Refusal
from campaigns.display.presenters import presents
from campaigns.journal import topics
from campaigns.journal.change import Change
from campaigns.state.notices import Notice, dismissal
from campaigns.state.prompts import Prompt
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer


@presents(topics.LIMITS)
def _limits(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    kinds = (("Lines", table.safety.lines), ("Veils", table.safety.veils))
    listed = " ".join(f"{name}: {', '.join(subjects)}." for name, subjects in kinds if subjects)
    return Notice("The lines and veils have changed", listed, [dismissal(prompt, "Got it")], "xcard", urgent=True)


@action("resume")
class Resume(Action):
    title = submit = "Resume play"

    def perform(self, change: Change) -> None:
        change.amend(self.table.safety, paused=False)


@action("drop-limit")
class DropLimit(Action):
    title = submit = "Take it off the list"

    def perform(self, change: Change) -> None:
        safety, dropped = self.table.safety, self.args.get("item")
        lines, veils = ([one for one in kept if fingerprint(one) != dropped] for kept in (safety.lines, safety.veils))
        if len(lines + veils) == len(safety.lines + safety.veils):
            raise Refusal("That is no longer on the list.")
        change.amend(safety, lines=lines, veils=veils)
