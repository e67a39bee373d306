"""The GM's side of the safety tools. Raising the X-card and adding a line are anonymous, and are in safety_views.py."""

from campaigns.core.actions.base import Action, Panel, action
from campaigns.core.journal import topics
from campaigns.core.journal.change import Change
from campaigns.core.live.regions import one_region, plain_region
from campaigns.core.rendering.presenters import presents
from campaigns.core.state.notices import Notice, dismissal
from campaigns.core.state.prompts import Prompt
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import GM, Viewer
from campaigns.core.util.keys import fingerprint
from campaigns.core.util.limits import LIST_LENGTH
from campaigns.core.util.refusals import AlreadyDone, Refusal


@presents(topics.LIMITS)
def _limits(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    kinds = (("Lines", table.safety.lines), ("Veils", table.safety.veils))
    listed = " ".join(f"{name}: {', '.join(subjects)}." for name, subjects in kinds if subjects)
    return Notice("The lines and veils have changed", listed, [dismissal(prompt, "Mark as read")], "xcard", urgent=True)


@action("lines-and-veils")
class LinesAndVeils(Panel):
    template = "play/lines_and_veils.html"
    title = "Lines and veils"

    def prepare(self) -> None:
        self.regions = {"safety": one_region(self.table, GM, "safety")}


@action("resume")
class Resume(Action):
    title = submit = "Resume play"

    def perform(self, change: Change) -> None:
        change.amend(self.table.safety, paused=False)


def list_limit(change: Change, kind: str, subject: str) -> None:
    """`kind` is "lines" or "veils". The list is sorted, so that its order does not betray who added what."""
    safety = change.table.safety
    listed = sorted({*getattr(safety, kind), subject}, key=str.casefold)
    if len(listed) > LIST_LENGTH:
        raise Refusal(f"The list holds at most {LIST_LENGTH} {kind}. The GM can take one off.")
    dropped = [one for one in getattr(safety, f"dropped_{kind}") if one != subject]
    change.amend(safety, **{kind: listed, f"dropped_{kind}": dropped})


def drop_limit(change: Change, kind: str, subject: str) -> None:
    safety = change.table.safety
    listed = [one for one in getattr(safety, kind) if one != subject]
    dropped = [subject, *getattr(safety, f"dropped_{kind}")][:LIST_LENGTH]
    change.amend(safety, **{kind: listed, f"dropped_{kind}": dropped})


class LimitAction(Action):
    def named_limit(self, prefix: str, when_gone: str) -> tuple[str, str]:
        """The limit's kind and subject. Words that are on both lists mean the veil, unless the query has a `kind`."""
        for kind in ("veils", "lines"):
            for subject in getattr(self.table.safety, prefix + kind):
                if self.args.get("kind", kind) == kind and self.args.get("item") == fingerprint(subject):
                    return kind, subject
        raise AlreadyDone(when_gone)


@action("drop-limit")
class DropLimit(LimitAction):
    title = submit = "Take it off the list"

    def perform(self, change: Change) -> None:
        drop_limit(change, *self.named_limit("", "That is no longer on the list."))


@action("restore-limit")
class RestoreLimit(LimitAction):
    title = submit = "Bring it back"

    def perform(self, change: Change) -> None:
        list_limit(change, *self.named_limit("dropped_", "That is back on the list already."))


plain_region("play/regions/pause.html", "gm", "player", "screen", "overlay")
plain_region("play/regions/safety.html", "gm", "player")
