"""The sixth promise: a roll that any screen showed survives `kill -9`."""

import asyncio
import random

from tests.faults.play import UNLIMITED, all_current, both_tables, playing
from tests.faults.sizes import SEED, size
from tests.faults.stored import check_log, query


async def test_a_killed_server_loses_no_shown_roll_and_half_applies_none(wire, new_server, record_property):
    rng, kills, server = random.Random(SEED), size("KILLS", 2), new_server(**UNLIMITED).start()
    tables = await both_tables(wire, server)
    for _ in range(kills):
        watcher = rng.choice([seat for table in tables.values() for seat in table.seats])
        async with playing(tables, rng):
            # Half of the kills come at the very moment that a page shows a card.
            await watcher.holds(len(watcher.cards) + rng.randint(2, 6))
            if rng.random() < 0.5:
                await asyncio.sleep(rng.random() * 0.05)
            server.kill()
        await asyncio.to_thread(server.start)
        entries = sum(check_log(server, table, tracker) for tracker, table in tables.items())

    await all_current(tables)
    if not server.env.get("DATABASE_URL"):
        assert query(server, "PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in server.log, server.log
    shown = len(set().union(*(seat.cards for table in tables.values() for seat in table.seats)))
    record_property(
        "kill -9", f"{kills} kills; {entries:,} entries, {shown:,} of them shown; none lost or half applied"
    )
