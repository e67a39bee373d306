"""A browser's session. Several of its requests may run at once, so each saves only what it has changed."""

from copy import deepcopy
from typing import Any

from django.contrib.sessions.backends import db
from django.db import transaction

Contents = dict[str, Any]


class SessionStore(db.SessionStore):
    """Do not rename this class. Django salts sessions with its name, so every browser would lose its seats."""

    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key)
        self._as_read: Contents = {}

    def load(self) -> Contents:
        contents: Contents = super().load()
        self._as_read = deepcopy(contents)
        return contents

    def save(self, must_create: bool = False) -> None:
        with transaction.atomic():
            if not must_create and (row := self.model.objects.select_for_update().filter(pk=self.session_key).first()):
                ours = dict(self.items())
                self._session_cache = with_changes(self.decode(row.session_data), self._as_read, ours)
            super().save(must_create=must_create)
        self._as_read = deepcopy(dict(self.items()))


def with_changes(stored: Contents, before: Contents, after: Contents) -> Contents:
    """Applies to `stored` the changes that turned `before` into `after`. A nested dict is merged key by key."""
    merged = {key: value for key, value in stored.items() if key in after or key not in before}
    for key, value in after.items():
        if key not in before or before[key] != value:
            is_dict = isinstance(value, dict)
            merged[key] = with_changes(stored.get(key, {}), before.get(key, {}), value) if is_dict else value
    return merged
