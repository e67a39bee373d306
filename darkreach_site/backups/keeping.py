"""Which automatic backups are kept. No backup that someone has asked for is ever deleted."""

import shutil
from datetime import date
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from campaigns.models import Campaign
from campaigns.models.campaign import UNFINISHED
from darkreach_site.backups.manifest import Manifest
from darkreach_site.backups.saving import back_up, dated_name
from darkreach_site.folder import DataFolder

DAYS, MONTHS, DELETIONS = 14, 12, 5


def automatic_backups(folder: DataFolder) -> list[Path]:
    """One for each day with a change, oldest first."""
    return sorted(folder.backups.glob("automatic-????-??-??.zip"))


def replace_days_backup(folder: DataFolder, today: date) -> None:
    target = folder.backups / f"automatic-{today}.zip"
    played = list(Campaign.objects.exclude(game=UNFINISHED).filter(revision__gt=0).values_list("key", flat=True))
    if _campaigns_in(target) - set(played):
        # Today's backup has a campaign that has since been deleted, perhaps by mistake, so keep it.
        target.replace(folder.backups / dated_name("before-deletion"))
    back_up(folder, target, played)
    # Skip backups dated in the future, which a wrong clock may have left. They would push out the real ones.
    for old in _outdated([one for one in automatic_backups(folder) if one <= target]):
        old.unlink()
    for old in sorted(folder.backups.glob("before-deletion-*.zip"))[:-DELETIONS]:
        old.unlink()


def _outdated(days: list[Path]) -> set[Path]:
    newest_by_month = {day.stem.rpartition("-")[0]: day for day in days}
    return set(days) - {*days[-DAYS:], *list(newest_by_month.values())[-MONTHS:]}


def _campaigns_in(backup: Path) -> set[str]:
    try:
        with ZipFile(backup) as archive:
            return set(Manifest.of(archive).campaigns)
    except (FileNotFoundError, BadZipFile, KeyError, ValueError):
        return set()


def remove_drafts(folder: DataFolder) -> None:
    """Delete the half-written files of backups that were killed. Call while holding the maintenance lock."""
    for draft in folder.backups.glob(".backup-*"):
        shutil.rmtree(draft, ignore_errors=True)
