"""One year of play and ten, against a new campaign. Each has a server and a database of its own."""

import asyncio
import statistics
from collections import defaultdict
from contextlib import ExitStack

from tests.bench.timing import GAMES, Row, in_shell, in_turns, milliseconds, product, timed_roll
from tests.support.wire import Wire

MOST = 1.5
NEW = (0, True)
CASES = {
    (1, True): "a year, tidied by scenes",
    (10, True): "ten years, tidied by scenes",
    (1, False): "a year, all on the stage",
    (10, False): "ten years, all on the stage",
}


async def a_little_play(table, links):
    """{what: (milliseconds, kilobytes to all six pages)}. It leaves the stage as it found it."""
    gm, costs, cards = table.gm, {}, {}

    async def measure(what, timed):
        known, before = set(gm.cards), sum(seat.bytes_received for seat in table.seats)
        took = await timed
        # An answer on the socket comes after all earlier frames.
        await asyncio.gather(*(seat.ping() for seat in table.seats))
        costs[what] = (took, (sum(seat.bytes_received for seat in table.seats) - before) / 1000)
        cards[what] = next(iter(gm.cards - known), None)

    await measure("Starting a scene", milliseconds(gm.do("start-scene", scene=links["scene"])))
    await measure("A reveal", milliseconds(gm.do("reveal-clue", clue=links["clue"], to="")))
    await measure("A roll", timed_roll(table.players[0], table.seats))
    took = await milliseconds(loading := asyncio.ensure_future(gm.get()))
    costs["Loading the dashboard"] = (took, len(loading.result().encode()) / 1000)
    await measure("An undo", milliseconds(gm.do("undo", entry=cards["A reveal"])))
    for what in ("A roll", "Starting a scene"):
        await gm.do("undo", entry=cards[what])
    await asyncio.gather(*(seat.ping() for seat in table.seats))
    return costs


def compared(what, long, new):
    (time, size), (new_time, new_size) = (map(statistics.median, zip(*laps, strict=True)) for laps in (long, new))
    measured = f"{time / new_time:.2f} × ({time:.1f} ms against {new_time:.1f}); "
    measured += f"{size / new_size:.2f} × ({size:.0f} KB against {new_size:.0f})"
    return Row(what, measured, f"at most {MOST} ×", max(time / new_time, size / new_size) <= MOST)


async def years(scaled):
    with ExitStack() as stack:
        servers = {case: stack.enter_context(product()) for case in (NEW, *CASES)}
        telling = (asyncio.to_thread(in_shell, server, "stories", f"tell{case}") for case, server in servers.items())
        links = dict(zip(servers, await asyncio.gather(*telling), strict=True))
        for game in GAMES:
            costs = defaultdict(lambda: defaultdict(list))
            async with Wire() as wire:
                tables = {case: await wire.table(links[case][game], servers[case], draws=False) for case in servers}
                for counts, case in in_turns(servers, scaled(20, 3)):
                    for what, cost in (await a_little_play(tables[case], links[case][game])).items():
                        costs[case][what] += [cost] * counts
            for case, name in CASES.items():
                for what, laps in costs[case].items():
                    yield compared(f"{what}, {name}, {game}", laps, costs[NEW][what])
