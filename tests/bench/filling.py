"""Long campaigns, made quickly: one evening is really played, and its rows are then copied under fresh keys.

The evening ends with the table as it began, so every copy's effects start from the values that they state.
These functions run in `darkreach shell`, on a server's data, and print JSON.
"""

import json
import random
import re
import time
from io import StringIO
from itertools import cycle, islice
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.db import transaction

from campaigns.core.game_api.game import GAMES
from campaigns.core.live.transaction import changing
from campaigns.core.state.cache import table_of
from campaigns.core.state.pieces import Clock, Page
from campaigns.core.state.prompts import Prompt
from campaigns.core.util.keys import new_key
from campaigns.models import Campaign, Effect, Entry, StoredPiece
from campaigns.seats.link_list import seat_paths
from campaigns.setup.founding import found_demo
from rolls import dice
from tests.support.cast import Cast

EVENING = 100
TRACKERS = {"darkreach": "intrusion", "reckoning": "danger"}
ANSWERS = {"opportunity": ("take-ticks", {}), "choice": ("choose", {"choice": "overreach"})}
ANSWERS |= {"message": ("read-lines", {})}
KEY = re.compile(r"\b[0-9a-f]{16}\b")


def play_an_evening(cast, game, rng):
    gm, tracker, clock = cast.gm, TRACKERS[game], cast.table.all(Clock)[0].key
    while cast.entries.count() < EVENING - 6:
        player, chance = rng.choice(cast.players), rng.random()
        if chance < 0.7:
            player.roll(**{"drive": "on"} if game == "reckoning" and chance < 0.3 else {})
        elif chance < 0.8:
            gm.do("move-tracker", tracker=tracker, amount=rng.choice([-3, 1, 2]))
        elif chance < 0.87:
            gm.do("say", {"text": "Something moves under the water.", "to": rng.choice(["", player.label])})
        elif chance < 0.93:
            gm.do("undo", entry=player.roll().key)
        else:
            gm.do("tick-clock", clock=clock, amount=1)
            gm.do("tick-clock", clock=clock, amount=-1)
        while prompts := cast.table.all(Prompt):
            name, terms = ANSWERS.get(prompts[0].topic, ("dismiss", {}))
            if name == "take-ticks" and not cast.tracker(tracker):
                gm.do("move-tracker", tracker=tracker, amount=2)
            (player if prompts[0].topic == "message" else gm).do(name, prompt=prompts[0].key, **terms)
        if getattr(player.hunter.sheet, "despair", False):
            gm.do("despair", hunter=player.label, despair="false")
    gm.do("move-tracker", tracker=tracker, amount=-24)
    while cast.entries.count() < EVENING:
        gm.do("say", {"text": "Good night.", "to": ""})


def as_json(rows):
    return json.dumps(list(rows.order_by("id").values()), default=str)


@transaction.atomic
def repeat(campaign, lasting_keys, entry_count):
    passing = campaign.pieces.exclude(key__in=lasting_keys)
    evening = f"[{as_json(campaign.entries)}, {as_json(passing)}, {as_json(campaign.effects)}]"
    own_keys = set(KEY.findall(evening)) - lasting_keys
    for _ in range(round(entry_count / campaign.entries.count()) - 1):
        fresh = {key: new_key() for key in own_keys}
        entries, pieces, effects = json.loads(KEY.sub(lambda key, fresh=fresh: fresh.get(key[0], key[0]), evening))
        made = {row["id"]: Entry(**row | {"id": None}) for row in entries}
        Entry.objects.bulk_create(made.values())
        StoredPiece.objects.bulk_create(StoredPiece(**row | {"id": None}) for row in pieces)
        Effect.objects.bulk_create(
            Effect(**row | {"id": None, "entry_id": made[row["entry_id"]].pk, "place": made[row["place"]].pk})
            for row in effects
        )


def long_campaign(game, entry_count):
    rng = random.Random(1)
    dice.d10 = lambda: rng.randint(1, 10)
    cast = Cast(game, [])
    before = cast.table.pieces
    play_an_evening(cast, game, rng)
    assert cast.table.pieces == before, "the evening did not end as it began"
    campaign = cast.campaign
    moves = campaign.effects.filter(target=TRACKERS[game], path="value", live=True).order_by("id")
    old_entries = list(moves.values_list("entry__key", flat=True)[:10])
    repeat(campaign, set(before), entry_count)
    return seat_paths(campaign) | {"old": old_entries, "entries": campaign.entries.count()}


def fill(entry_count):
    print(json.dumps({game: long_campaign(game, entry_count) for game in TRACKERS}))


def talkative_campaign(game, line_count):
    """Ten rolls, and then only talk: mostly public, from every seat, and in an open game session."""
    cast = Cast(game, [])
    for _ in range(10):
        cast.dice[:] = [7] * 12
        cast.players[0].roll()
    cast.gm.submit("start-session")
    if line_count:
        for number in range(20):
            speaker = cast.players[number % 4] if number % 5 else cast.gm
            speaker.do("say", {"text": f"Something *moves* under the water, for the {number}th time. Did you see it?"})
        cast.players[1].do("say", {"text": "I pocket the key.", "to": "gm"})
        cast.gm.do("read-lines", prompt=cast.table.prompts("whisper")[0].key)
        said = list(cast.entries.filter(talk=True).values())
        keyed = ((row, new_key()) for row in islice(cycle(said), line_count - len(said)))
        Entry.objects.bulk_create(Entry(**row | {"id": None, "key": key, "family": key}) for row, key in keyed)
    return seat_paths(cast.campaign)


def fill_with_talk(line_count):
    print(json.dumps({game: talkative_campaign(game, line_count) for game in TRACKERS}))


def time_transfer(game):
    """Inside the process, since the second that a command takes to start would flatter the ratio."""
    campaign, seconds = Campaign.objects.filter(game=game).earliest("id"), {}
    with TemporaryDirectory() as folder:
        for command in (("export", campaign.key, "-o", f"{folder}/a.zip"), ("import", f"{folder}/a.zip")):
            began = time.perf_counter()
            call_command(*command, stdout=StringIO())
            seconds[command[0]] = time.perf_counter() - began
    copy = Campaign.objects.latest("id")
    assert copy != campaign
    assert copy.entries.count() == campaign.entries.count()
    print(json.dumps(seconds))


def fill_casebook(count):
    """Pages of about 2,000 characters, each with three links. Every third is known."""
    gm, rng = found_demo(GAMES["reckoning"], seated=True), random.Random(1)
    words = ["".join(rng.choices("aeioulnrstdm", k=rng.randint(2, 9))) for _ in range(3_000)]

    def text(length, links):
        return " ".join([*rng.choices(words, k=length), *(f"[[Leaf {rng.randrange(count)}]]" for _ in range(links))])

    same = {"sheet": GAMES["reckoning"].foe_sheet_type()}
    pages = [
        Page(
            name=f"Leaf {n}",
            sort=rng.choice(["person", "place", "note"]),
            description=text(50, 1),
            notes=text(250, 2),
            revealed=not n % 3,
            **same,
        )
        for n in range(count)
    ]
    with changing(table_of(gm.campaign), "gm") as change:
        for page in pages:
            change.put(page)
    print(json.dumps(seat_paths(gm.campaign) | {"page": pages[0].key}))
