"""What Chromium adds: the time until a card is painted, and what a screen holds after a long night."""

import asyncio
import re
import shutil
import statistics
from contextlib import asynccontextmanager

import psutil
from playwright.async_api import async_playwright

from tests.bench.timing import GAMES, WARM_UP, Row, p95, product
from tests.support.browser import QUIET, VIEWPORTS
from tests.support.wire import Wire

SLOWDOWN = 4
SAMPLES = 10
OPPORTUNITY = re.compile(r"do-take-ticks\?prompt=(\w+)")
# Notes the tap, and for each new card: when its frame came, when the page's script was done, and the next paint.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", (event) => (window.tapped = performance.timeOrigin + event.timeStamp), true);
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => {
      if (!data.includes('data-into="log"')) return;
      const came = now();
      let applied;
      document.addEventListener("table:changed", () => (applied = now()), { once: true });
      requestAnimationFrame(() => setTimeout(() => window.onPainted?.([came, applied, now()])));
    });
  }
};
"""
NEXT_PAINT = "() => { window.painted = new Promise((resolve) => (window.onPainted = resolve)); }"
# What a screen reader is told stays for 20 s, so its size follows the rate of rolls and not their number.
ELEMENTS = "document.querySelectorAll('*').length - document.querySelectorAll('#announcer *').length"


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


async def open_page(browser, kind, url, slowdown=1):
    page = await browser.new_page(**VIEWPORTS[kind])
    await page.add_init_script(STOPWATCH)
    await page.goto(url)
    await page.wait_for_selector("body[data-connection=live]")
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


async def tap_to_paint(phone, screen):
    """Milliseconds in all, until the frame came, in the page's script, and in layout and paint."""
    await screen.evaluate(NEXT_PAINT)
    await phone.get_by_role("button", name="Roll", exact=True).tap()
    came, applied, painted = await screen.evaluate("window.painted")
    tapped = await phone.evaluate("window.tapped")
    await asyncio.sleep(0.5)
    return painted - tapped, came - tapped, applied - came, painted - applied


async def paint(scaled):
    with product() as server:
        demo = server.demo()
        for game in GAMES:
            # One pair of slowed pages at a time, as an idle one still uses the CPU.
            async with chromium() as browser:
                phone = await open_page(browser, "phone", server.url + demo[game]["players"][0], SLOWDOWN)
                screen = await open_page(browser, "tv", server.url + demo[game]["screen"], SLOWDOWN)
                laps = [await tap_to_paint(phone, screen) for _ in range(WARM_UP + scaled(24, 10))]
            totals, *parts = zip(*laps[WARM_UP:], strict=True)
            what = f"A tap on a phone to the card painted on the TV, CPU slowed {SLOWDOWN} times, {game}"
            yield Row(what, f"{statistics.median(totals):.0f} ms, p95 {p95(totals):.0f} ms")
            travel, script, drawing = map(statistics.median, parts)
            measured = f"{travel:.0f} ms to the frame, {script:.0f} in its script, {drawing:.0f} to lay out and paint"
            yield Row("Where that goes", measured)


async def take_a_turn(player):
    """A roll, and the Opportunity that it may earn."""
    count = len(player.cards)
    player.frames.clear()
    await player.roll()
    await player.holds(count + 1)
    if offer := OPPORTUNITY.search("".join(player.frames)):
        await player.do("take-ticks", prompt=offer[1])
        await player.holds(count + 2)


async def left_open(scaled):
    """Levelling off means that the second half of the night adds at most a tenth to the first half's peak."""
    rolls, half = scaled(5_000 // SAMPLES), SAMPLES // 2
    with product() as server:
        demo, process = server.demo(), psutil.Process(server.process.pid)
        async with chromium() as browser, Wire() as wire:
            screens = {game: await open_page(browser, "tv", server.url + demo[game]["screen"]) for game in GAMES}
            players = {game: await wire.seat(server, demo[game]["players"][0]) for game in GAMES}

            async def night(game):
                for _ in range(rolls):
                    await take_a_turn(players[game])
                last = players[game].page.get_element_by_id("log")[0].get("id")
                await screens[game].wait_for_selector(f"#{last}", state="attached", timeout=120_000)
                return await screens[game].evaluate(ELEMENTS)

            samples = [
                [*await asyncio.gather(*map(night, GAMES)), process.memory_info().rss / 2**20] for _ in range(SAMPLES)
            ]
    names = [*(f"Elements on a screen left open, {game}" for game in GAMES), "The server's MiB meanwhile"]
    for name, sizes in zip(names, zip(*samples, strict=True), strict=True):
        measured = " → ".join(f"{size:.0f}" for size in sizes)
        levels_off = max(sizes[half:]) <= 1.1 * max(sizes[:half])
        yield Row(f"{name}, {rolls * SAMPLES:,} rolls in tenths", measured, "levels off", levels_off)
