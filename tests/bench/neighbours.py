"""What one table feels while another does something heavy on the same server."""

import asyncio
import io
import random
import re
import statistics
from collections import defaultdict
from functools import partial

import aiohttp
from PIL import Image

from tests.bench import heavy
from tests.bench.notes import export_notes, peak_mib, send, send_too_many_clues, turn_last_import, zip_of_notes
from tests.bench.timing import Row, in_shell, milliseconds, product, ratio_row, timed_roll
from tests.support.wire import Wire

MOST, MOST_MIB = 15, 400
PAUSE_SECONDS = 0.02
PATIENCE = aiohttp.ClientTimeout(900)


def large_photograph():
    """24 megapixels, as from a camera."""
    file, noise = io.BytesIO(), Image.frombytes("RGB", (600, 400), random.Random(1).randbytes(600 * 400 * 3))
    noise.resize((6_000, 4_000)).save(file, "JPEG", quality=90)
    return file.getvalue()


async def upload(seat, path, content, name):
    form, headers = aiohttp.FormData(), {"X-CSRFToken": seat.token}
    form.add_field("file", io.BytesIO(content), filename=name)
    options = {"headers": headers, "timeout": PATIENCE, "allow_redirects": False}
    async with seat.http.post(seat.origin + path, data=form, **options) as reply:
        assert reply.status == 302, await reply.text()


async def rolls_during(work, table):
    working, times = asyncio.ensure_future(work), []
    while not working.done() or len(times) < 2:
        times.append(await timed_roll(table.players[0], table.seats))
        await asyncio.sleep(PAUSE_SECONDS)
    await working
    return times


async def meanwhile(scaled):
    entries, notes = scaled(50_000, 500), scaled(1_000, 100)
    photograph, first, changed = large_photograph(), zip_of_notes(notes), zip_of_notes(notes, edition=2)
    with product() as server:
        long_log = in_shell(server, "filling", f"fill({entries})")["reckoning"]
        long_story = in_shell(server, "stories", f"tell({scaled(10)}, True)")["reckoning"]
        demo, archives = server.demo(), {}
        async with Wire() as wire:
            table = await wire.table(demo["darkreach"], server, draws=False)
            logged, told, writer = [
                await wire.device(server, draws=False).load(links["gm"])
                for links in (long_log, long_story, demo["reckoning"])
            ]

            async def export(gm):
                async with gm.http.get(f"{gm.origin}{gm.address}export", timeout=PATIENCE) as reply:
                    archives[gm] = await reply.read()

            works = {
                f"exports {entries:,} entries": lambda: export(logged),
                f"imports {entries:,} entries": lambda: upload(logged, "/import/", archives[logged], "a.zip"),
                f"exports {scaled(10)} years of story": lambda: export(told),
                f"imports {scaled(10)} years of story": lambda: upload(told, "/import/", archives[told], "a.zip"),
                f"imports {notes:,} notes": lambda: send(writer, first),
                f"imports them again, with all {notes:,} changed": lambda: send(writer, changed),
                "undoes that import": lambda: turn_last_import(writer, "undo"),
                "exports them as Markdown": lambda: export_notes(writer),
                "sends notes with 870,000 clues": lambda: send_too_many_clues(writer),
                "uploads a photograph of 24 megapixels": lambda: upload(
                    told, f"{told.address}do-picture?scene={long_story['scene']}", photograph, "a.jpg"
                ),
                "is backed up": lambda: asyncio.to_thread(server.run, "backup"),
            }
            quiet = statistics.median(await rolls_during(asyncio.sleep(5), table))
            for what, work in works.items():
                yield slowest_roll(what, await rolls_during(work(), table), quiet)
            yield memory_row(server)


def slowest_roll(what, times, quiet):
    measured = f"{max(times) / quiet:.1f} × ({max(times):.0f} ms against {quiet:.1f}, of {len(times)})"
    what = f"The slowest roll while another table {what}, against a quiet one"
    return Row(what, measured, f"at most {MOST} ×", max(times) <= MOST * quiet)


def memory_row(server):
    peak = peak_mib(server)
    return Row("The server's peak memory through all of that", f"{peak:.0f} MiB", f"under {MOST_MIB}", peak < MOST_MIB)


async def undo_the_newest(gm):
    """The newest card among the casebook's changes or, if there is none, in the log."""
    for path in ("casebook?view=changes", ""):
        if found := re.search(r"do-undo\?entry=(\w+)", await gm.get(path)):
            return await gm.do("undo", entry=found[1])
    raise AssertionError("nothing to undo")


async def heavy_inputs(scaled):
    full = scaled(100, 20) / 100
    scales = (full / 10, full)
    with product() as server:
        made, demo = in_shell(server, "heavy", f"prepare({scales})"), server.demo()
        async with Wire() as wire:
            table = await wire.table(demo["darkreach"], server, draws=False)
            quiet = statistics.median(await rolls_during(asyncio.sleep(5), table))
            for what, (_, work, is_undone) in heavy.CASES.items():
                seconds, rolls = defaultdict(list), {}
                for scale, links in zip(scales, made[what], strict=True):
                    gm, player = [
                        await wire.seat(server, one, draws=False) for one in (links["gm"], links["players"][0])
                    ]
                    await player.roll()
                    steps = {what: partial(work, gm, player, links["key"], scale)}
                    steps |= {f"undoes that ({what})": partial(undo_the_newest, gm)} if is_undone else {}
                    for name, step in steps.items():
                        rolls[name] = await rolls_during(timed(step(), seconds[name]), table)
                for name, (small, large) in seconds.items():
                    yield slowest_roll(name, rolls[name], quiet)
                    yield ratio_row("Its own time, against a tenth of the input", [large], [small], 12)
            yield memory_row(server)


async def timed(work, times):
    times.append(await milliseconds(work))
