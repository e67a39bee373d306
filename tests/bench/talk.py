"""A line against a roll, and a table with a great deal of talk behind it against one with none."""

import asyncio
from collections import defaultdict

from campaigns.core.util.keys import new_key
from tests.bench.timing import GAMES, in_shell, in_turns, milliseconds, product, ratio_row, timed_roll, until_shown
from tests.support.wire import Wire


def timed_line(speaker, seats):
    line = {"text": f"Did you *see* that? It had {new_key()} on its back.", "request_key": new_key()}
    return until_shown(speaker.post("say", line), speaker, seats)


async def one_of_each(table):
    """The page and the snapshot come after a change, so that neither finds its feed drawn already."""
    roller, returning = table.players[:2]
    times = {"A roll": await timed_roll(roller, table.seats), "A page load": await milliseconds(roller.get())}
    await returning.hang_up()
    returning.hash = ""  # as if it had missed something
    times["A reconnect"] = await milliseconds(returning.connect())
    await asyncio.gather(*(seat.ping() for seat in table.seats))
    return times


async def lines(scaled):
    count = scaled(50_000, 500)
    with product() as quiet, product() as talkative:
        demos = {
            server: in_shell(server, "filling", f"fill_with_talk({size})")
            for server, size in ((quiet, 0), (talkative, count))
        }
        for game in GAMES:
            async with Wire() as wire:
                tables = {server: await wire.table(demos[server][game], server, draws=False) for server in demos}
                times = defaultdict(lambda: defaultdict(list))
                for counts, server in in_turns(demos, scaled(80, 20)):
                    for what, took in (await one_of_each(tables[server])).items():
                        times[what][server] += [took] if counts else []
                for what, taken in times.items():
                    yield ratio_row(
                        f"{what}, {count:,} lines against none, {game}", taken[talkative], taken[quiet], 1.3
                    )

                table, taken = tables[talkative], defaultdict(list)
                for counts, timed in in_turns((timed_line, timed_roll), scaled(80, 20)):
                    took = await timed(table.players[0], table.seats)
                    taken[timed] += [took] if counts else []
                yield ratio_row(f"A line against a roll, {game}", taken[timed_line], taken[timed_roll], 1)
