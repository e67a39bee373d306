"""The host gets one line when the data folder is damaged."""

import os

import pytest

from tests.site.helpers import refused_start
from tests.support.ports import wait_until
from tests.support.server import DATABASE


@pytest.fixture
def played(new_server):
    """A stopped server with two campaigns, which has backed them up unasked."""
    server = new_server(DATABASE_URL="")
    server.links = server.demo()["darkreach"]
    server.start()
    backups = server.data_dir / "backups"
    wait_until(lambda: list(backups.glob("automatic-*.zip")), "the backup at the start")
    (server.backup,) = backups.glob("*.zip")
    server.stop()
    return server


def zero_the_seats(server):
    with server.sqlite() as database:
        (size,) = database.execute("PRAGMA page_size").fetchone()
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'campaigns_seat'").fetchone()
    with (server.data_dir / DATABASE).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def empty_it(server):
    (server.data_dir / DATABASE).write_bytes(b"")


def scramble_its_start(server):
    with (server.data_dir / DATABASE).open("r+b") as file:
        file.write(b"not a database at all")


@pytest.mark.parametrize(
    ("damage", "cause"), [(empty_it, "empty file"), (zero_the_seats, "malformed"), (scramble_its_start, "not a data")]
)
def test_a_damaged_database_stops_the_start_and_names_the_backup_that_mends_it(played, damage, cause):
    damage(played)
    line = refused_start(played)
    assert (cause in line, str(played.backup) in line) == (True, True), line
    played.run("restore", played.backup)
    assert played.start().request(played.links["gm"]).status == 302


def test_damage_under_a_running_server_is_told_to_the_visitor_the_log_and_the_monitor(played):
    played.start()
    zero_the_seats(played)
    page, health = played.request(played.links["gm"]), played.request("/healthz")
    assert (page.status, b"database is damaged" in page.body) == (503, True)
    assert (health.status, b"database: damaged" in health.body) == (503, True)
    assert (played.log.count(str(played.backup)), "Traceback" in played.log) == (1, False)


@pytest.mark.parametrize("lost", ["secret_key", DATABASE])
def test_a_lost_file_is_named_with_the_backup_that_holds_it(played, lost):
    (played.data_dir / lost).unlink()
    (line,) = [line for line in played.start().log.splitlines() if "missing" in line]
    assert (lost in line, str(played.backup) in line) == (True, True)


RESTORE_AS_ON_WINDOWS = """
import os, sys
from darkreach_site import cli
replace = os.replace
def refusing(source, target):
    opened = [os.path.realpath(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd")]
    assert os.path.realpath(target) not in opened, "WinError 5"
    replace(source, target)
os.replace = refusing
cli.main()
"""


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="It lists open files as Linux does.")
def test_a_restore_leaves_no_handle_on_the_damaged_file_that_it_replaces(played):
    scramble_its_start(played)
    played.command = (played.command[0], "-c", RESTORE_AS_ON_WINDOWS)
    assert "Restored" in played.run("restore", played.backup).stdout
