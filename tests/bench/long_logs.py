"""A long log against a short one. Each size has a server and a database of its own."""

import asyncio
from collections import defaultdict
from itertools import cycle

from tests.bench.timing import GAMES, in_shell, in_turns, milliseconds, product, ratio_row, timed_roll
from tests.support.wire import Wire


async def filled(sizes):
    """For {server: entries}, {server: {game: links}}."""
    filling = (asyncio.to_thread(in_shell, one, "filling", f"fill({size})") for one, size in sizes.items())
    return dict(zip(sizes, await asyncio.gather(*filling), strict=True))


async def one_of_each(table, old_entry):
    """The page and the snapshot come after a change, so that neither finds its log drawn already."""
    gm, roller, returning, known = table.gm, table.players[0], table.players[1], set(table.gm.cards)
    times = {"A roll": await timed_roll(roller, table.seats)}
    (newest,) = gm.cards - known
    times["A page load"] = await milliseconds(gm.get())
    await returning.hang_up()
    returning.hash = ""  # as if it had missed something
    times["A reconnect"] = await milliseconds(returning.connect())
    for what, entry in (("An undo of the newest entry", newest), ("An undo of one of the oldest", old_entry)):
        times[what] = await milliseconds(gm.do("undo", entry=entry))
    await gm.do("restore", entry=old_entry)
    # An answer on the socket comes after all earlier frames.
    await asyncio.gather(*(seat.ping() for seat in table.seats))
    return times


async def play(scaled):
    with product() as short, product() as long:
        demos = await filled({short: 500, long: scaled(50_000, 500)})
        for game in GAMES:
            async with Wire() as wire:
                tables = {server: await wire.table(demos[server][game], server, draws=False) for server in demos}
                old_entries = {server: cycle(demos[server][game]["old"]) for server in demos}
                times = defaultdict(lambda: defaultdict(list))
                for counts, server in in_turns(demos, scaled(80, 20)):
                    for what, took in (await one_of_each(tables[server], next(old_entries[server]))).items():
                        times[what][server] += [took] * counts
            sizes = f"{demos[long][game]['entries']:,} entries against {demos[short][game]['entries']:,}"
            for what, taken in times.items():
                yield ratio_row(f"{what}, {sizes}, {game}", taken[long], taken[short], 1.3)


async def transfer(scaled):
    with product() as short, product() as long:
        demos = await filled({short: scaled(5_000, 100), long: scaled(50_000, 1_000)})
        for game in GAMES:
            call = f"time_transfer({game!r})"
            before, large, after = (in_shell(server, "filling", call) for server in (short, long, short))
            sizes = f"{demos[long][game]['entries']:,} entries against {demos[short][game]['entries']:,}"
            for command, seconds in large.items():
                small = [before[command], after[command]]
                yield ratio_row(f"An {command}, {sizes}, {game}", [seconds], small, 12, "s")
