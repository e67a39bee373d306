"""When the server backs itself up, and which of those backups it keeps."""

from datetime import date, timedelta
from zipfile import ZipFile

import pytest

from darkreach_site.backups import automatic, keeping
from darkreach_site.backups.manifest import MANIFEST, VERSION, Manifest
from darkreach_site.folder import DataFolder

MINUTE = 60
TODAY = date(2026, 3, 31)


@pytest.fixture
def folder(cast, tmp_path, monkeypatch):
    """Its backups hold only their manifest. tests/site/test_backups.py has whole ones."""

    def back_up(folder, target, campaigns):
        with ZipFile(target, "w") as archive:
            archive.writestr(MANIFEST, Manifest(version=VERSION, campaigns=campaigns).model_dump_json())

    monkeypatch.setattr(keeping, "back_up", back_up)
    folder = DataFolder(tmp_path / "data")
    folder.create()
    folder.backups.mkdir()
    return folder


@pytest.fixture
def schedule(folder):
    """At minute 0, with everything saved."""
    automatic.back_up_changes(folder)
    schedule = automatic.Schedule(folder)
    assert not schedule.is_due(0)
    return schedule


def play(gm):
    gm.do("move-tracker", tracker="intrusion", amount=1)


def names(folder):
    return sorted(file.name for file in folder.backups.iterdir())


def test_a_start_backs_up_what_a_kill_left_unsaved(folder, gm):
    automatic.back_up_changes(folder)
    play(gm)
    assert automatic.Schedule(folder).is_due(0)


def test_a_backup_is_due_ten_quiet_minutes_after_play(schedule, gm):
    for minute in (1, 9):
        play(gm)
        assert not schedule.is_due(minute * MINUTE)
    assert [schedule.is_due(minute * MINUTE) for minute in (18, 19)] == [False, True]


def test_a_backup_is_due_as_soon_as_a_game_session_ends(schedule, gm):
    gm.submit("start-session")
    assert not schedule.is_due(1)
    gm.submit("end-session")
    assert schedule.is_due(2)


def test_a_server_that_is_never_quiet_is_backed_up_after_an_hour(schedule, gm):
    due = []
    for minute in range(6, 61, 6):
        play(gm)
        due.append(schedule.is_due(minute * MINUTE))
    assert due == [False] * 9 + [True]


def test_nothing_is_due_once_the_play_is_saved(folder, schedule, gm):
    play(gm)
    schedule.is_due(0)
    automatic.back_up_changes(folder)
    assert not schedule.is_due(1_000 * MINUTE)


def test_the_newest_of_14_days_and_of_12_months_are_kept(folder):
    for days_ago in range(1, 500):
        (folder.backups / f"automatic-{TODAY - timedelta(days_ago)}.zip").touch()
    keeping.replace_days_backup(folder, TODAY)
    months = ["2025-04-30", "2025-05-31", "2025-06-30", "2025-07-31", "2025-08-31", "2025-09-30", "2025-10-31"]
    months += ["2025-11-30", "2025-12-31", "2026-01-31", "2026-02-28"]
    days = [f"2026-03-{day}" for day in range(18, 32)]
    assert names(folder) == [f"automatic-{day}.zip" for day in months + days]


def test_a_long_break_costs_no_backup(folder):
    (folder.backups / "automatic-2019-05-01.zip").touch()
    keeping.replace_days_backup(folder, TODAY)
    assert names(folder) == ["automatic-2019-05-01.zip", "automatic-2026-03-31.zip"]


def test_a_backup_that_someone_asked_for_is_never_deleted(folder):
    (folder.backups / "darkreach-2001-01-01-120000-000.zip").touch()
    for days_ago in range(400, 0, -20):
        keeping.replace_days_backup(folder, TODAY - timedelta(days_ago))
    assert "darkreach-2001-01-01-120000-000.zip" in names(folder)


def test_deleting_a_campaign_does_not_cost_the_backup_of_its_last_night(folder, cast, gm):
    play(gm)
    key = cast.table.key
    keeping.replace_days_backup(folder, TODAY)
    gm.do("delete-campaign", {"confirm": cast.table.name})
    keeping.replace_days_backup(folder, TODAY)
    (kept,) = folder.backups.glob("before-deletion-*.zip")
    with ZipFile(kept) as archive:
        assert Manifest.of(archive).campaigns == [key]
