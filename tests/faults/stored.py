"""What a running server has stored, read past its caches."""

import json
from collections import Counter, defaultdict

import psycopg

from campaigns.journal.operations import operate
from campaigns.rules.darkreach.test import SkillTest
from campaigns.rules.tests import Throw

TICKS = {"failure": 2, "mixed": 1}
ENDS = {"intrusion": (0, 24), "danger": (1, 5)}


def query(server, sql):
    url = server.env.get("DATABASE_URL")
    with psycopg.connect(url, autocommit=True) if url else server.sqlite() as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else []


def campaign_of(seat):
    return f"(SELECT campaign_id FROM campaigns_seat WHERE key = '{seat.key}')"


def rows(server, seat, model, columns):
    sql = f"SELECT {columns} FROM campaigns_{model} WHERE campaign_id = {campaign_of(seat)} ORDER BY id"
    return query(server, sql)


def check_log(server, table, tracker):
    """Every card that was shown is stored, whole and once, and the tracker is what the log makes it.

    The GM's moves must give their amount as their reason. Returns the number of entries.
    """
    entries = rows(server, table.gm, "entry", "id, key, kind, text, void, request_key, CAST(data AS text)")
    pieces = {key: json.loads(data) for key, data in rows(server, table.gm, "storedpiece", "key, CAST(data AS text)")}
    effects = rows(server, table.gm, "effect", "entry_id, target, path, live, CAST(operation AS text)")
    lost = set().union(*(seat.cards for seat in table.seats)) - {entry[1] for entry in entries}
    assert not lost, "cards that were shown are not stored"
    assert max(Counter(entry[5] for entry in entries if entry[5]).values(), default=1) == 1, "a submit counted twice"

    low, high = ENDS[tracker]
    caused, by_effects, by_log = defaultdict(list), low, low
    for entry_id, target, path, live, operation in effects:
        caused[entry_id].append((target, path))
        if live and (target, path) == (tracker, "value"):
            by_effects = operate(by_effects, json.loads(operation))
    for entry_id, key, kind, text, void, _, data in entries:
        amount = int(text) if kind == "tracker" else 0
        if kind == "roll" and tracker == "intrusion":
            roll = json.loads(data)["roll"]
            outcome = SkillTest(**roll["test"]).judge(Throw(**roll["throw"])).outcome
            amount = TICKS.get(outcome, 0)
            prompts = [target for target, path in caused[entry_id] if path == "present"]
            assert [one in pieces for one in prompts] == [True] * (outcome == "critical"), f"{key} is half applied"
        assert caused[entry_id].count((tracker, "value")) == bool(amount), f"{key} is half applied"
        by_log = by_log if void else min(max(by_log + amount, low), high)
    assert pieces[tracker]["value"] == by_effects == by_log, (pieces[tracker], by_effects, by_log)
    return len(entries)
