"""Folders of notes and a campaign's zip, sent to a server that may fail at any moment."""

import json
import re
from collections import Counter, defaultdict

import aiohttp

from campaigns.transfer.notes.storing import STEP_WORK, UNFINISHED
from tests.faults.stored import check_index, query, rows
from tests.transfer.notes.folders import zip_of

# More than are written at once.
NOTES = STEP_WORK + 3


def folder_of_notes(name):
    """A page for each note, and one clue."""
    notes = {
        f"People/{name} {n}.md": f"> [!read]\n> Knows [[{name} {n + 1}]].\n\nOwes [[Witness 1]]." for n in range(NOTES)
    }
    notes[f"People/{name} 0.md"] += f"\n\n> [!clue] Trace of {name}\n> It names [[{name} 1]]."
    return zip_of(notes, f"{name}/")


def origin_of(piece):
    """A clue has no file of its own."""
    return piece.get("source") or piece.get("title", "")


async def send(seat, address, token, **fields):
    """A plain form. Returns the status, and where it leads or else what it says."""
    form = aiohttp.FormData({"csrfmiddlewaretoken": token})
    for name, value in fields.items():
        form.add_field(name, value, filename="sent.zip" if isinstance(value, bytes) else None)
    async with seat.http.post(seat.origin + address, data=form, allow_redirects=False) as reply:
        return reply.status, reply.headers.get("Location") or await reply.text()


class Importer:
    """Remembers what the server said it had imported. `host` is a device with no seat."""

    def __init__(self, server, tables, host, rng):
        self.server, self.gms, self.host, self.rng = server, [table.gm for table in tables.values()], host, rng
        self.count, self.folders, self.seats = 0, [], []

    async def begin(self):
        """One of each, undisturbed. Every later copy of the campaign must equal this one."""
        gm = self.rng.choice(self.gms)
        async with gm.http.get(f"{gm.origin}{gm.address}export", raise_for_status=True) as reply:
            self.archive = await reply.read()
        async with self.host.http.get(f"{self.host.origin}/import/", raise_for_status=True) as reply:
            self.token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', await reply.text())[1]
        for status, text in (await self.notes(), await self.campaign()):
            assert status == 302, text
        self.whole = self.contents()[self.seated()[self.seats[0]]]

    async def upload(self):
        """The first half of an import of notes. Returns the second."""
        self.count += 1
        gm, name = self.rng.choice(self.gms), f"Folder{self.count}"
        status, address = await send(gm, f"{gm.address}import-notes", gm.token, files=folder_of_notes(name))

        async def confirm():
            reply = await send(gm, address, gm.token, confirm="1") if status == 302 else (status, address)
            self.folders += [name] * (reply[0] == 302)
            return reply

        return confirm

    async def notes(self):
        return await (await self.upload())()

    async def campaign(self):
        status, text = await send(self.host, "/import/", self.token, file=self.archive)
        if status == 302:
            self.seats.append(text.split("/")[2])
        return status, text

    def traces(self):
        """These change with the first rows that an import commits, whether or not they are its last."""
        notes = "SELECT MAX(piece_id) FROM campaigns_listing WHERE title LIKE 'Folder%'"
        return query(self.server, f"SELECT ({notes}), (SELECT MAX(id) FROM campaigns_campaign)")

    def seated(self):
        return dict(query(self.server, "SELECT key, campaign_id FROM campaigns_seat"))

    def contents(self):
        found = defaultdict(Counter)
        for model, column in {"storedpiece": "key", "entry": "key", "effect": "target", "seat": "role"}.items():
            for campaign, value in query(self.server, f"SELECT campaign_id, {column} FROM campaigns_{model}"):
                found[campaign][model, value] += 1
        return found

    def check(self):
        """Returns how many folders and how many campaigns have been imported."""
        return self.check_notes(), self.check_campaigns()

    def check_notes(self):
        """Each piece is there once. A folder is whole, unless its entry says that it is not, or an undo has begun."""
        stored = set()
        for gm in self.gms:
            steps = defaultdict(list)
            for kind, text, void, data in rows(self.server, gm, "entry", "kind, text, void, CAST(data AS text)"):
                if kind == "import":
                    steps[re.search(r"Folder\d+", text)[0]].append((not void, UNFINISHED in data))
            pieces = defaultdict(list)
            for present, data in rows(self.server, gm, "storedpiece", "present, CAST(data AS text)"):
                if name := re.search(r"Folder\d+", origin := origin_of(json.loads(data))):
                    pieces[name[0]].append((origin, bool(present)))
            assert pieces.keys() == steps.keys()
            for name, its_steps in steps.items():
                assert len(dict(pieces[name])) == len(pieces[name]), f"{name} has twins"
                assert {present for _, present in pieces[name]} == {stands for stands, _ in its_steps}
                if not any(is_unfinished for _, is_unfinished in its_steps):
                    assert len(pieces[name]) == NOTES + 1, f"{name} is imported in part, and does not say so"
                    stored.add(name)
        assert stored >= set(self.folders), "a folder that was said to be imported is not"
        return len(stored)

    def check_campaigns(self):
        """A kill may leave a campaign with no seat, which nobody can reach."""
        seated, contents = self.seated(), self.contents()
        assert seated.keys() >= set(self.seats), "a campaign that was said to be imported is not"
        played = {seated[gm.key] for gm in self.gms}
        for campaign in (imported := set(seated.values()) - played):
            assert contents[campaign] == self.whole, "a campaign has a seat, and is imported in part"
            check_index(self.server, campaign)
        return len(imported)
