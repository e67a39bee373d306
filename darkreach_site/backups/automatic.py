"""When the automatic backups are taken."""

import logging
import math
import threading
import time
from contextlib import suppress
from datetime import date

from django.core.management import CommandError
from django.db import Error, connection
from django.db.models import Count, Max, Sum

from campaigns.core.journal import kinds
from campaigns.models import Campaign, Entry
from campaigns.models.campaign import UNFINISHED
from darkreach_site import integrity
from darkreach_site.backups import keeping
from darkreach_site.folder import DataFolder, text_in, write_privately

CHECK_SECONDS = 2
QUIET_SECONDS = 10 * 60
# A server with many tables is never quiet, so it is backed up after this long anyway.
LONGEST_WAIT_SECONDS = 60 * 60
# After a backup, wait this many times as long as it took, so that backups use about a tenth of the time at most.
REST_FACTOR = 10
FAILURES = (CommandError, Error, OSError)

logger = logging.getLogger(__name__)


class Schedule:
    """A backup is due at the start, at the end of a game session, and after ten quiet minutes."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._state = ""
        self._changed_at = self._saved_at = -math.inf
        self._last_entry: int | None = None

    def is_due(self, now: float) -> bool:
        has_ended, state = self._has_a_session_ended(), _state_of_play()
        if state != self._state:
            self._state, self._changed_at = state, now
        if not is_unsaved(self._folder):
            self._saved_at = now
            return False
        return has_ended or now - self._changed_at >= QUIET_SECONDS or now - self._saved_at >= LONGEST_WAIT_SECONDS

    def note_backup(self, now: float) -> None:
        self._saved_at = now

    def _has_a_session_ended(self) -> bool:
        before, self._last_entry = self._last_entry, Entry.objects.aggregate(last=Max("id", default=0))["last"]
        if before is None:
            return False
        return Entry.objects.filter(id__gt=before, id__lte=self._last_entry, kind=kinds.SESSION_END).exists()


def _state_of_play() -> str:
    """A text that differs after any change to any campaign, as each raises a revision. Empty with no campaigns."""
    sums = Campaign.objects.exclude(game=UNFINISHED).aggregate(Count("id"), Sum("id"), Sum("revision"))
    return " ".join(map(str, sums.values())) if sums["id__count"] else ""


def is_unsaved(folder: DataFolder) -> bool:
    state = _state_of_play()
    return bool(state) and (state != text_in(folder.backed_up) or not keeping.automatic_backups(folder))


def back_up_changes(folder: DataFolder) -> None:
    with folder.maintenance():
        if is_unsaved(folder):  # another process may just have made the backup
            state = _state_of_play()
            keeping.replace_days_backup(folder, date.today())
            write_privately(folder.backed_up, state)


def start(folder: DataFolder) -> None:
    threading.Thread(target=_keep_checking, args=[folder], name="backups", daemon=True).start()


def _keep_checking(folder: DataFolder) -> None:
    schedule = Schedule(folder)
    while True:
        try:
            is_due = schedule.is_due(time.monotonic())
        except (Error, OSError):  # not logged here, because failing requests already log it
            is_due = False
            connection.close()
        time.sleep(_back_up_on_schedule(folder, schedule) if is_due else CHECK_SECONDS)


def _back_up_on_schedule(folder: DataFolder, schedule: Schedule) -> float:
    """Returns the seconds to wait before the next check."""
    began = time.monotonic()
    try:
        back_up_changes(folder)
    except FAILURES as error:
        logger.error("The automatic backup failed, and is tried again in ten minutes: %s", _cause(error))
        if integrity.fault_in(folder.database):
            integrity.report()
        connection.close()
        return QUIET_SECONDS
    schedule.note_backup(began)
    return max(CHECK_SECONDS, REST_FACTOR * (time.monotonic() - began))


def back_up_at_the_stop(folder: DataFolder) -> None:
    try:
        if is_unsaved(folder):
            with suppress(OSError):  # the terminal may be gone
                print("Backing up before the stop. Ctrl-C again stops without a backup.", flush=True)
            back_up_changes(folder)
    except FAILURES as error:
        logger.error("The backup at the stop failed, and is tried again at the next start: %s", _cause(error))


def _cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
