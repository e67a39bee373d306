"""A table that writes its casebook and plays from it, one move at a time."""

import re
from itertools import cycle

from campaigns.core.util.keys import new_key

MADE = re.compile(r'data-turn-to="casebook\?page=(\w+)"')
CHANGE = re.compile(r'do-undo\?entry=(\w+)"')


class Author:
    """It keeps its place through a kill. `made` holds the key of each piece that the server said it had stored."""

    def __init__(self, table, rng):
        self.table, self.gm, self.rng = table, table.gm, rng
        self.made, self.latest, self.titles, self.count = set(), {}, ["Nobody yet"], 0
        self.moves = [self.write_page, self.write_clue, self.write_scene, self.hold, self.reveal_page, self.note]
        self.moves += [self.edit_page, self.start_scene, self.reveal_clue, self.show, self.own_page, self.confide]
        self.moves += [self.answer, self.edit_page, self.undo]
        self._coming = cycle(self.moves)

    async def begin(self):
        """Each move once, while nothing is in its way. So none is of a kind that is always refused."""
        for move in self.moves:
            status, text = await move()
            assert status == 200, f"{move.__name__}: {status} {text[:400]}"
            assert "<" in text or not text or move == self.confide, f"{move.__name__}: {text}"

    async def move(self):
        return await next(self._coming)()

    def title(self, word):
        self.count += 1
        self.titles.append(f"{word} {self.count}")
        return self.titles[-1]

    def text(self):
        """With links to an older title, and to one that is yet to be written."""
        first, second = self.rng.choices(self.titles[-12:], k=2)
        return f"Ask [[{first}]] about [[{second}|that night]]. %%Or [[Witness {self.count + 4}]].%% {new_key()}"

    def player(self):
        return self.rng.choice(self.table.players)

    async def make(self, kind, seat, action, data, **args):
        status, text = await seat.post(action, data | {"request_key": new_key()}, **args)
        if status == 200:
            self.latest[kind] = MADE.search(text)[1]
            self.made.add(self.latest[kind])
        return status, text

    async def write_page(self):
        page = {"name": self.title("Witness"), "description": self.text(), "notes": self.text()}
        return await self.make(
            "page", self.gm, "edit-page", page | {"public_name": self.rng.choice(["", "A stranger"])}
        )

    async def write_clue(self):
        clue = {"title": self.title("Trace"), "text": self.text(), "to": "gm"}
        return await self.make("clue", self.gm, "edit-clue", clue, **{"for": ""})

    async def write_scene(self):
        return await self.make("scene", self.gm, "edit-scene", {"title": self.title("Night"), "notes": self.text()})

    async def own_page(self):
        page = {"name": self.title("Theory"), "description": self.text(), "audience": ""}
        return await self.make("own", self.player(), "own-page", page)

    async def edit_page(self):
        changes = self.rng.choice([{"name": self.title("Suspect")}, {"description": self.text()}])
        return await self.gm.post("edit-page", changes | {"notes": self.text()}, page=self.latest["page"])

    async def hold(self):
        return await self.gm.post("hold", scene=self.latest["scene"], thing=self.latest["page"], count=1)

    async def reveal_page(self):
        return await self.gm.post("reveal-page", page=self.latest["page"], to="")

    async def reveal_clue(self):
        return await self.gm.post("reveal-clue", clue=self.latest["clue"], to="")

    async def start_scene(self):
        return await self.gm.post("start-scene", scene=self.latest["scene"])

    async def show(self):
        kind = self.rng.choice(["page", "clue"])
        return await self.gm.post("show", to=self.rng.choice(["", self.player().hunter]), **{kind: self.latest[kind]})

    async def note(self):
        player = self.player()
        note = {"text": self.text(), "audience": self.rng.choice(["", player.hunter])}
        return await player.post("note", note, on=self.latest["page"])

    async def confide(self):
        return await self.player().post("say", {"to": "gm", "text": self.text(), "request_key": new_key()})

    async def answer(self):
        return await self.gm.post("say", {"text": self.text(), "to": self.rng.choice(["", self.player().hunter])})

    async def undo(self):
        """One of the casebook's latest changes. Those that stand in the log are undone by `run_the_game`."""
        entry = self.rng.choice(CHANGE.findall(await self.gm.get("casebook?view=changes"))[:6])
        reply = await self.gm.post("undo", entry=entry)
        return await self.gm.post("restore", entry=entry) if self.rng.random() < 0.3 else reply
