"""Applying all the hits of a group with one tap."""

from campaigns.core.actions.base import Action, action
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.util.refusals import AlreadyDone, Refusal
from campaigns.play.inbox import hits_of, stated


@action("apply-hits")
class ApplyHits(Action):
    """The button carries a fingerprint of the hits that it showed, so a new or changed hit is never applied unseen."""

    title = submit = "Apply the hits"

    def perform(self, change: Change) -> None:
        if not (hits := hits_of(self.table, self.args.get("volley", ""))):
            raise AlreadyDone("Those hits no longer wait.")
        if self.args.get("stated", stated(hits)) != stated(hits):
            raise Refusal("The hits have changed since they were shown, so nothing was applied. Look at them again.")
        volley = hits[0][0].terms["volley"]
        lead = change.log(kinds.DAMAGE, f"The blows of {volley['name']} land", follows=change.entry(volley["key"]))
        with change.within(lead):
            for prompt, _ in hits:
                self.game.apply_hit(change, prompt)
