"""A casebook of 2,000 pages against one of 200. Each size has a server and a database of its own."""

import asyncio
from collections import defaultdict
from itertools import count

from tests.bench.timing import in_shell, in_turns, milliseconds, product, ratio_row, timed_roll
from tests.support.wire import Wire


async def one_of_each(table, key, number):
    gm, player = table.gm, table.players[0]
    return {
        "A roll": await timed_roll(player, table.seats),
        "Opening a page": await milliseconds(gm.get(f"casebook?page={key}")),
        "Saving a page": await milliseconds(gm.do("edit-page", page=key, notes=f"Changed {number} times.")),
        "The GM's search": await milliseconds(gm.get("casebook?q=leaf+77")),
        "A player's search": await milliseconds(player.get("casebook?q=leaf+77")),
    }


async def pages(scaled):
    with product() as small, product() as large:
        sizes = {small: scaled(200, 100), large: scaled(2_000, 100)}
        demos = {
            server: await asyncio.to_thread(in_shell, server, "filling", f"fill_casebook({size})")
            for server, size in sizes.items()
        }
        async with Wire() as wire:
            tables = {server: await wire.table(demo, server, draws=False) for server, demo in demos.items()}
            times, numbers = defaultdict(lambda: defaultdict(list)), count()
            for counts, server in in_turns(demos, scaled(40, 10)):
                for what, took in (await one_of_each(tables[server], demos[server]["page"], next(numbers))).items():
                    times[what][server] += [took] * counts
        for what, taken in times.items():
            yield ratio_row(f"{what}, {sizes[large]:,} pages against {sizes[small]:,}", taken[large], taken[small], 2)
