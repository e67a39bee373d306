"""A backup on each day on which something has changed, with nobody asking for it."""

import logging
import shutil
import threading
import time
from datetime import date

from django.core.management import CommandError
from django.db import Error, connection

from campaigns.basics.keys import fingerprint
from campaigns.models import Campaign
from darkreach_site import integrity
from darkreach_site.backups.saving import back_up
from darkreach_site.folder import DataFolder, write_privately

KEPT = 14
LOOK_SECONDS = 60
RETRY_SECONDS = 60 * 60
NAMES = "automatic-????-??-??.zip"


def start(folder: DataFolder) -> None:
    threading.Thread(target=_keep_looking, args=[folder], name="backups", daemon=True).start()


def _keep_looking(folder: DataFolder) -> None:
    while True:
        pause = LOOK_SECONDS
        try:
            back_up_if_due(folder, date.today())
        except (CommandError, Error, OSError) as error:
            pause = RETRY_SECONDS
            cause = str(error).strip().partition("\n")[0]
            logging.getLogger(__name__).error("The daily backup failed, and is tried again in an hour: %s", cause)
            if integrity.fault_in(folder.database):
                integrity.report()
        finally:
            connection.close()
        time.sleep(pause)


def back_up_if_due(folder: DataFolder, today: date) -> None:
    target, last_saved = folder.backups / f"automatic-{today}.zip", folder.run / "backed-up"
    if target.exists() or not (campaigns := list(Campaign.objects.order_by("id").values_list("key", "revision"))):
        return
    state = fingerprint(campaigns)
    with folder.maintenance():
        earlier = sorted(folder.backups.glob(NAMES))
        if target in earlier or (earlier and last_saved.exists() and last_saved.read_text() == state):
            return
        for left_by_a_kill in folder.backups.glob(".backup-*"):
            shutil.rmtree(left_by_a_kill)
        back_up(folder, target)
        write_privately(last_saved, state)
        for old in earlier[: 1 - KEPT]:
            old.unlink()
