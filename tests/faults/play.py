"""Tables that play on through whatever is done to their server."""

import asyncio
from contextlib import asynccontextmanager, suppress

from tests.faults.author import Author
from tests.support.wire import AWAY

TRACKERS = {"darkreach": "intrusion", "reckoning": "danger"}
UNLIMITED = {"DARKREACH_ACTIONS_PER_MINUTE": 1_000_000}
RETRY_SECONDS = 0.1
UNDONE_MEANWHILE = ("first", "no longer on the table", "not in your casebook")


async def both_tables(wire, rng, *servers):
    """By the name of the tracker that their GM moves."""
    demo = servers[0].demo()
    tables = {TRACKERS[game]: await wire.table(demo[game], *servers, retry_seconds=RETRY_SECONDS) for game in TRACKERS}
    for table in tables.values():
        table.author = Author(table, rng)
        await table.author.begin()
    return tables


async def take_a_turn(player):
    """Rolls, unless an Opportunity waits: left to pile up, those would make every frame longer than the last."""
    if offers := player.page.xpath("//*[@id='needs']//@action[starts-with(., 'do-take-bonus')]"):
        return await player.post("take-bonus", prompt=offers[0].rpartition("=")[2])
    return await player.try_roll()


async def run_the_game(gm, tracker, rng):
    """Moves the tracker, so that it never rests at an end, or takes back one of the latest cards."""
    if gm.cards and rng.random() < 0.4:
        card = rng.choice(gm.page.get_element_by_id("log"))
        return await gm.post(rng.choice(["undo", "undo", "restore"]), entry=card.get("id").removeprefix("entry-"))
    amount = rng.choice([-9, -3, -1, 1, 2])
    return await gm.post("move-tracker", tracker=tracker, amount=amount, reason=amount)


@asynccontextmanager
async def playing(tables, rng, pause=0.0, statuses=(200,)):
    """Players roll, GMs act and casebooks grow, again and again. A roll that got no answer is sent again."""
    over = False

    async def keep_on(move, *arguments, refusals=("first",)):
        while not over:
            with suppress(*AWAY):
                status, text = await move(*arguments)
                # A restore may be told to put something else right first.
                assert status in statuses or (status == 409 and any(words in text.lower() for words in refusals)), text
            await asyncio.sleep(0.005 + rng.random() * pause)

    moves = [keep_on(take_a_turn, player) for table in tables.values() for player in table.players]
    moves += [keep_on(run_the_game, table.gm, tracker, rng) for tracker, table in tables.items()]
    moves += [keep_on(table.author.move, refusals=UNDONE_MEANWHILE) for table in tables.values()]
    everyone = asyncio.gather(*moves)
    try:
        yield
    finally:
        over = True
        await everyone


async def all_current(tables, seconds=30):
    await asyncio.gather(*(table.becomes_current(seconds) for table in tables.values()))
