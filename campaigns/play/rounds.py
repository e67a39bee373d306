"""Rounds in a fight: the number, who has acted, and who is down."""

from django.utils.translation import ngettext

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import Number, Switch
from campaigns.core.game_api.game import game_of
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.journal.lapses import reviving_nothing
from campaigns.core.state.groups import group_of
from campaigns.core.state.pieces import Foe
from campaigns.core.state.viewers import EVERYONE
from campaigns.core.util.refusals import AlreadyDone, Refusal


def stop_rounds(change: Change) -> None:
    stage = change.table.stage
    if stage.round:
        change.say(f"{game_of(change.table).rounds_name} end")
    # Set even if there is no fight, so that restoring an older start of rounds cannot outlast this.
    change.set(stage, "round", 0)
    change.set(stage, "acted", [])


@action("round")
class SetRound(Action):
    """The button names the round that it leads to, so a double tap moves on once. Round 0 ends the fight."""

    title = "Rounds"
    number = Number("Round", 0, 9_999)

    def perform(self, change: Change) -> None:
        stage, number, name = self.table.stage, self.cleaned_data["number"], self.game.rounds_name
        if number == stage.round:
            raise AlreadyDone(f"It is round {number}." if number else f"{name} are off.")
        change.log(kinds.ROUND, f"{name} end" if not number else f"Round {number}" if stage.round else f"{name} begin")
        change.set(stage, "round", number)
        change.set(stage, "acted", [])


@action("acted", players=True)
class MarkActed(Action):
    title = "Rounds"
    acted = Switch("Has acted")

    def perform(self, change: Change) -> None:
        stage, creature, acted = self.table.stage, self.named.creature, self.cleaned_data["acted"]
        if not stage.round:
            raise Refusal(f"{self.game.rounds_name} are off.")
        marked = self.named.with_its_group(creature) if isinstance(creature, Foe) else [creature]
        if all(acted == (one.key in stage.acted) for one in marked):
            raise AlreadyDone("That is marked already.")
        audience, hunter = (creature.audience, "") if isinstance(creature, Foe) else (EVERYONE, creature.key)
        name = group_of(self.table, self.named.piece(Foe)).name if len(marked) > 1 else creature.name
        if acted:
            text = ngettext("{name} has acted", "{name} have acted", len(marked))
        else:
            text = ngettext("{name} has yet to act", "{name} have yet to act", len(marked))
        change.log(kinds.ACTED, text.format(name=name), audience=audience, hunter=hunter)
        for one in marked:
            change.apply(stage, "acted", "include" if acted else "exclude", one.key)


@action("down")
class MarkDown(Action):
    title = "Out of the fight"
    down = Switch("It is down")

    def perform(self, change: Change) -> None:
        foe, down = self.named.piece(Foe), self.cleaned_data["down"]
        if down == foe.is_down:
            raise AlreadyDone("That is so already.")
        if not down and foe.model_copy(update={"is_beaten": False}).is_down:
            raise Refusal(f"{foe.name}’s wounds keep it down. Heal some of them first.")
        change.log(kinds.FOE, f"{foe.name} is {'down' if down else 'up again'}", audience=foe.audience)
        with reviving_nothing(change):
            change.set(foe, "is_beaten", down)
