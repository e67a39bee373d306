"""One table cannot take all of the server's threads."""

import asyncio
from threading import Event

from campaigns.core.access.visits import campaign_at
from darkreach_site.bridge import DjangoInThreads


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

    async def ask(path):
        async def receive():
            return {}

        scope = {"method": "GET", "path": path, "query_string": b"", "http_version": "1.1", "headers": []}
        await bridge(scope, receive, lambda _: asyncio.sleep(0))

    monkeypatch.setattr(bridge, "_respond", respond)
    hanging = asyncio.gather(*(ask("/c/slow/") for _ in range(8)))
    await asyncio.sleep(0)
    await ask("/c/quick/")
    assert answered == ["/c/quick/"]
    is_over.set()
    await hanging
