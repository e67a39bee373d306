"""Times export and import at two sizes: `python -m tests.transfer.benchmark`. It fails if they are not linear."""

import io
import json
import os
import re
import sys
import time
from itertools import count

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
SIZES = (5_000, 50_000)
MOST_GROWTH = 12


def long_campaign(content, entries):
    """The stored evening, played over and over, each time with its own entries and prompts."""
    manifest, evening = content["campaign.json"], content["log.json"]
    prompts = [piece for piece in manifest["pieces"] if piece["kind"] == "prompt"]
    own = {entry["key"] for entry in evening} | {piece["data"]["key"] for piece in prompts}
    text = json.dumps([evening, [piece | {"data": piece["data"] | {"present": False}} for piece in prompts]])
    log, pieces = list(evening), list(manifest["pieces"])
    for number in count():
        if len(log) >= entries:
            return content | {"campaign.json": manifest | {"pieces": pieces, "entries": len(log)}, "log.json": log}
        more, answered = json.loads(re.sub("|".join(own), rf"\g<0>x{number}", text))
        log += more
        pieces += answered


def main():
    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from campaigns.transfer.importing import read_archive, store_campaign
    from tests.transfer.files import exported, members, stored_archive, zipped

    call_command("migrate", verbosity=0)
    read_archive(io.BytesIO(stored_archive("reckoning")))
    totals, statements = [], []
    connection.execute_wrappers.append(lambda run, *rest: statements.append(time.perf_counter()) or run(*rest))
    for size in SIZES:
        archive = zipped(long_campaign(members(stored_archive("reckoning")), size))
        start, cpu = time.perf_counter(), time.process_time()
        contents = read_archive(io.BytesIO(archive))
        statements.clear()
        seat = store_campaign(contents)
        locked, stored, cpu_stored = time.perf_counter() - statements[0], time.perf_counter(), time.process_time()
        exported(seat.campaign_id)
        totals.append((cpu_stored - cpu, time.process_time() - cpu_stored))
        print(
            f"{len(contents.entries):,} entries: import {stored - start:.1f} s, of which {locked:.2f} s hold the lock; "
            f"export {time.perf_counter() - stored:.1f} s; CPU {totals[-1][0]:.2f} s and {totals[-1][1]:.2f} s"
        )
    growth = [large / small for small, large in zip(*totals, strict=True)]
    print(f"CPU time grows {growth[0]:.1f} times for import, and {growth[1]:.1f} times for export.")
    sys.exit(max(growth) > MOST_GROWTH)


if __name__ == "__main__":
    main()
