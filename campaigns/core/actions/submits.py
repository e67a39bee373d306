"""Tells a repeated submit from one that carries something new under the same request key."""

from django.http import HttpRequest, QueryDict

from campaigns.core.actions.base import Action
from campaigns.core.journal.change import Change
from campaigns.core.util.keys import fingerprint
from campaigns.models.raw_sql import receipts_for

# The page fills these in, and may bring them up to date between a submit and its retry.
GUARD_FIELDS = ("csrfmiddlewaretoken", "request_key", "basis", "shown", "seen", "answers")


def contents_of(request: HttpRequest, data: QueryDict) -> str:
    """A fingerprint of what the person filled in."""
    filled_in = sorted((name, values) for name, values in data.lists() if name not in GUARD_FIELDS)
    return fingerprint((filled_in, [(str(file), len(file)) for file in request.FILES.values()]))


class Submit:
    def __init__(self, action_type: type[Action], request: HttpRequest, campaign_id: int, data: QueryDict) -> None:
        self._action_type, self._campaign_id = action_type, campaign_id
        self.key: str = data.get("request_key", "")
        self._contents = fingerprint((action_type.name, contents_of(request, data)))

    def was_done(self) -> bool:
        return bool(self.key) and self._action_type.is_repeat(self._contents, receipts_for(self._campaign_id, self.key))

    def record(self, change: Change) -> None:
        if self.key:
            change.receipt = self._contents
