"""Files damaged at random, from a seed. FAULTS_FILES sets how many in all, and FAULTS_SEED which.

One that is refused changes nothing. One that is taken, since many a small edit is harmless, must then bear play.
"""

import json
import os
import random

import pytest
from django.db import transaction

from campaigns.seating import throttle
from tests.support.cast import Cast, parse
from tests.transfer.files import (
    FIXTURES,
    GAMES,
    Imported,
    complaint,
    confirm,
    encoded,
    everything_stored,
    foundry,
    members,
    send_archive,
    send_hunter,
    stored_archive,
    zipped,
)

COUNT = int(os.environ.get("FAULTS_FILES", "60"))
SEED = os.environ.get("FAULTS_SEED", "0")
ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 7, 99, 2**31, 10**30, 0.5, float("inf"), [], [[]], [0], ["set"], {}, {"value": {}}),
    *(
        "",
        " ",
        "gm",
        "3",
        "-1",
        "stage",
        "roll",
        "present",
        "../../x",
        "<script>",
        "\0",
        "\ud83d",
        "é" * 90,
        "x" * 50_000,
    ),
]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def edited(document, chance):
    """One place, and what was done to it. Each name of a field is as likely as any other."""
    by_name = {}
    for holder, key in places(document):
        by_name.setdefault(key, []).append(holder)
    key = chance.choice(list(by_name))
    holder, how = chance.choice(by_name[key]), chance.random()
    was = f"{key} = {holder[key]!r:.80}"
    if how < 0.2:
        del holder[key]
        return f"dropped {was}"
    value = chance.choice(by_name[key])[key] if how < 0.45 else chance.choice(ODD_VALUES)
    holder[key] = json.loads(json.dumps(value))
    return f"{was} became {value!r:.80}"


def garbled(raw, chance):
    start = chance.randrange(len(raw))
    return raw[:start] + chance.choice([b"", chance.randbytes(4) + raw[start + 4 :], raw[start + 9 :], raw])


def attempts(name, share):
    for number in range(max(1, round(COUNT * share))):
        throttle.storage.reset()
        yield random.Random(f"{SEED} {name} {number}")


def assert_refused_cleanly(reply, before):
    assert reply.status_code == 422
    assert complaint(reply)
    assert not any(word in reply.text for word in ("Traceback", "site-packages", "<script>"))
    assert everything_stored() == before


def bear_play(cast, chance, entries=()):
    """Any answer will do but a fault of the server's, which the test client raises."""
    for person in (cast.gm, chance.choice(cast.players)):
        buttons = parse(person.page()).xpath("//*[@id='inbox' or @id='needs']//form[@method='post']/@action")
        for address in chance.sample(buttons, min(3, len(buttons))):
            person.client.post(person.address + address, headers={"HX-Request": "true"})
    for key in entries:
        for action in ("undo", "restore"):
            cast.gm.post(action, entry=key)
    cast.gm.page("recap")


@pytest.mark.parametrize("game", GAMES)
def test_no_damaged_archive_causes_a_fault_or_a_partial_change(host, game):
    whole, refused = stored_archive(game), 0
    clean = members(whole)["log.json"]
    for chance in attempts(game, 0.25):
        content = members(whole)
        if chance.random() < 0.15:
            print("garbled")
            archive = garbled(whole, chance)
        else:
            print(edited(content[chance.choice(["campaign.json", "log.json"])], chance))
            archive = zipped(content)
        with transaction.atomic():
            before, reply = everything_stored(), send_archive(archive)
            if reply.status_code == 302:
                cast = Imported(reply)
                touched = [one["key"] for one in content["log.json"] if one not in clean]
                bear_play(cast, chance, [*touched, chance.choice(clean)["key"]])
            else:
                refused += 1
                assert_refused_cleanly(reply, before)
            transaction.set_rollback(True)
    assert refused


@pytest.mark.parametrize("game", GAMES)
def test_no_damaged_hunter_causes_a_fault_or_a_partial_change(host, game):
    samples = [(FIXTURES / "version-1" / f"{game}-hunter.json").read_bytes()]
    samples += [encoded(foundry(shape)) for shape in ("current", "before-5", "2022") if game == "reckoning"]
    refused = 0
    for chance in attempts(f"{game} hunter", 0.35 if game == "reckoning" else 0.15):
        raw = chance.choice(samples)
        if chance.random() < 0.15:
            file = garbled(raw, chance)
        else:
            print(edited(file := json.loads(raw), chance))
        with transaction.atomic():
            gm = Cast(game, []).gm
            before, reply = everything_stored(), send_hunter(gm.client, gm.address, file)
            if reply.status_code == 200:
                assert everything_stored() == before
                assert confirm(gm.client, gm.address, reply, creed="Martial", drive="Envy").status_code == 302
                gm.page(f"{gm.cast.table.hunters[4].key}/")
            else:
                refused += 1
                assert_refused_cleanly(reply, before)
            transaction.set_rollback(True)
    assert refused
