"""Neither one table nor work on files can take all of the server's threads."""

import asyncio
from threading import Event, current_thread

import pytest

from campaigns.core.access.visits import campaign_at
from darkreach_site.bridge import DjangoInThreads


async def ask(bridge, address, headers=()):
    async def receive():
        return {}

    path, _, query = address.partition("?")
    scope = {"method": "GET", "path": path, "query_string": query.encode(), "http_version": "1.1", "headers": headers}
    await bridge(scope, receive, lambda _: asyncio.sleep(0))


@pytest.mark.parametrize(
    ("address", "content_type", "pool"),
    [
        ("/t/seat/hunter/do-roll", b"", "play"),
        ("/t/seat/do-any", b"multipart/form-data", "files"),
        ("/t/seat/export", b"", "files"),
        ("/t/seat/export-hunter", b"", "files"),
        ("/t/seat/export-notes", b"", "files"),
        ("/t/seat/hunter/take-home", b"", "files"),
        ("/t/seat/import-notes?upload=a", b"", "files"),
        ("/t/seat/import-notes?upload=a&progress=1", b"", "play"),
        ("/t/seat/import-notes?progress=1", b"multipart/form-data", "files"),
        ("/import/", b"", "play"),
        ("/no/such/export", b"", "play"),
    ],
)
async def test_only_work_on_files_runs_in_the_threads_for_files(monkeypatch, address, content_type, pool):
    bridge, threads = DjangoInThreads(), []
    monkeypatch.setattr(bridge, "_respond", lambda _: (threads.append(current_thread().name), b""))
    await ask(bridge, address, [(b"content-type", content_type)])
    assert threads[0].startswith(pool)


def test_a_seats_address_names_its_campaign_once_it_has_been_used(cast, player):
    player.page()
    assert campaign_at(f"{player.address}do-roll") == cast.table.key


async def test_a_table_whose_requests_all_hang_keeps_no_other_waiting(monkeypatch):
    bridge, is_over, answered = DjangoInThreads(), Event(), []

    def respond(environ):
        if "slow" in environ["PATH_INFO"]:
            is_over.wait(30)
        answered.append(environ["PATH_INFO"])
        return {}, b""

    monkeypatch.setattr(bridge, "_respond", respond)
    hanging = asyncio.gather(*(ask(bridge, "/c/slow/") for _ in range(8)))
    await asyncio.sleep(0)
    await ask(bridge, "/c/quick/")
    assert answered == ["/c/quick/"]
    is_over.set()
    await hanging
