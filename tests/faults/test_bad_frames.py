"""Generated bad frames and socket addresses, while a table plays: they change nothing, and disturb nobody."""

import random
import struct
from contextlib import suppress
from urllib.parse import quote

import aiohttp

from tests.faults.junk import JUNK, NUMBERS, WORDS
from tests.faults.sizes import SEED, size
from tests.faults.stored import rows
from tests.support.wire import AWAY, SNAPSHOT_END

TEXT, BINARY, CLOSE, PING = 0x81, 0x82, 0x88, 0x89
ORDERS = ['{"type": "news", "revision": 99, "frames": {}, "recheck": true}', '{"type": "websocket.close"}', "beat"]


def frame(first_byte, payload, masked=True):
    """With a mask of zeros, which leaves the payload as it is."""
    length = bytes([len(payload)]) if len(payload) < 126 else struct.pack("!BH", 126, len(payload))
    return bytes([first_byte, length[0] | 0x80 * masked]) + length[1:] + bytes(4 * masked) + payload


def bad_frame(rng):
    words = rng.choice(JUNK + ORDERS * 10).encode()
    return rng.choice(
        [
            frame(TEXT, words),
            frame(TEXT, words),
            frame(BINARY, words),
            frame(TEXT, rng.randbytes(20)),
            frame(TEXT, words, masked=False),
            frame(CLOSE, rng.randbytes(rng.randrange(6))),
            frame(PING, words),
            frame(rng.randrange(256), words),
            frame(TEXT, b"ping") * 150,
            rng.randbytes(rng.randrange(1, 40)),
        ]
    )


async def test_bad_frames_change_nothing_and_disturb_nobody(wire, server, record_property):
    rng, count, seen = random.Random(SEED), size("FRAMES", 40), len(server.log)
    tables = [await wire.table(links, server) for links in server.demo().values()]
    for table in tables:
        await table.gm.do("notepad", {"text": "SECRET"})
    for _ in range(count):
        table = rng.choice(tables)
        seat = rng.choice(table.seats)
        path = seat.socket_path.split("/")
        path[rng.randrange(2, len(path))] = quote(rng.choice(NUMBERS[:9] + WORDS[:-3]) + "\0", safe="")
        with suppress(aiohttp.WSServerHandshakeError, *AWAY):
            await seat.open_socket("/".join(path))
            raise AssertionError(f"a socket opened at {path}")

        socket = await seat.open_socket()
        snapshot = await socket.receive_str()
        assert SNAPSHOT_END in snapshot
        assert seat is table.gm or "SECRET" not in snapshot
        transport = socket._response.connection.transport
        # Not reading leaves a socket that the server has begun to close open, for the next news to run into.
        transport.pause_reading()
        transport.write(bad_frame(rng))
        shown = len(table.screen.cards)
        await table.gm.do("say", {"text": "Play goes on", "to": ""})
        await table.screen.holds(shown + 1)
        transport.abort()

    for table in tables:
        await table.becomes_current()
        assert {seat.snapshots for seat in table.seats} == {1}, "news was lost on the way to a well-behaved page"
    kinds = [kind for table in tables for (kind,) in rows(server, table.gm, "entry", "kind")]
    assert sorted(kinds) == ["message"] * count + ["notepad"] * 2
    assert server.log[seen:] == ""
    record_property("Bad frames", f"{count:,} frames and {count:,} addresses; no change, and no other page missed news")
