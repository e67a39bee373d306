"""Recording: one log entry at a time, with the effects that it has."""

from typing import Any

from pydantic_core import to_jsonable_python

from campaigns.cards import searchable_words
from campaigns.journal import replay
from campaigns.journal.draft import ENTRY_PATH, Draft
from campaigns.journal.operations import operate
from campaigns.models import Effect, Entry
from campaigns.models.quick import insert
from campaigns.pieces import EVERYONE, Piece, Prompt
from campaigns.table import Table, log_topic

Target = Piece | Entry


class Change(Draft):
    """`log` opens an entry. The effects and lines that follow belong to it, until the next `log`."""

    def __init__(self, before: Table, by: str, request_key: str = "") -> None:
        super().__init__(before)
        self.by = by
        self.new_entries: list[Entry] = []
        self._request_key = request_key
        self._unsaved_effects: list[Effect] = []

    @property
    def current(self) -> Entry:
        return self.new_entries[-1]

    def log(
        self,
        kind: str,
        text: str,
        *,
        audience: str = EVERYONE,
        hunter: str = "",
        follows: Entry | None = None,
        revises: bool = False,
        answers: str = "",
        **data: Any,
    ) -> Entry:
        """An entry that `follows` a roll is undone with it. One that `revises` it suspends what it had caused."""
        self._save_log()
        scene = self.table.scene
        entry = Entry(
            campaign_id=self.table.campaign_id,
            kind=kind,
            text=text,
            by=self.by,
            audience=audience,
            hunter=hunter,
            scene=scene.title if scene else "",
            session=self.table.stage.session,
            request_key=self._request_key,
            revises=revises,
            answers=answers,
            data={name: to_jsonable_python(value) for name, value in data.items() if value},
        )
        entry.family = follows.family if follows else entry.key
        if follows:
            entry.parent = replay.newest_result(self, entry.family).key
        self.new_entries.append(self.own(entry))
        self.changed_entries[entry.key] = entry
        if revises:
            entry.answers = answers or f"result {entry.parent}"
            self._save_log()
            replay.reconcile(self, entry.family)
        return entry

    def say(self, line: str, *, to_gm: bool = False) -> None:
        """Add a consequence to the card, such as "Intrusion +2 → 17". It is history, and is never rewritten."""
        name = "gm_lines" if to_gm else "lines"
        self.current.note(name, [*self.current.data.get(name, []), line])

    def apply(self, target: Target, path: str, *operation: Any, lasting: bool = False) -> Any:
        """Do one of journal.operations to a field, and return the new value."""
        path = ENTRY_PATH + path if isinstance(target, Entry) else path
        stored = to_jsonable_python(operation)
        before = self.read(target.key, path)
        after = operate(before, stored)
        self.write(target.key, path, after)
        effect = Effect(target=target.key, path=path, operation=stored, before=before, lasting=lasting)
        self._unsaved_effects.append(effect)
        return after

    def set(self, target: Target, path: str, value: Any, *, lasting: bool = False) -> None:
        self.apply(target, path, "set", value, lasting=lasting)

    def add(self, piece: Piece, *, lasting: bool = False) -> None:
        self.put(piece.model_copy(update={"present": False}))
        self.set(piece, "present", True, lasting=lasting)

    def remove(self, piece: Piece, *, lasting: bool = False) -> None:
        self.set(piece, "present", False, lasting=lasting)

    def answer(self, prompt: Prompt) -> None:
        """The prompt stops waiting, until the current entry is undone."""
        self.current.answers = prompt.key
        self.remove(prompt, lasting=True)

    def move(self, tracker_key: str, amount: int) -> int:
        tracker, game = self.table.tracker(tracker_key), self.table.game
        ends = game.tracker_floor(self.table), game.trackers[tracker_key][1]
        value: int = self.apply(tracker, "value", "add", amount, *ends)
        self.say(f"{tracker.name} {signed(amount)} → {value}")
        return value

    def save(self) -> None:
        self._save_log()
        self.save_pieces()
        for entry in self.changed_entries.values():
            self.touched.add(log_topic(entry.kind, entry.hunter))
        for key, entry in self.changed_entries.items():
            if not self.new_entries or key != self.current.key:
                self._save_entry(entry)
        for entry in self.new_entries:
            if entry.hunter and entry.audience in (EVERYONE, entry.hunter):
                self.table.latest_entries[log_topic(entry.kind, entry.hunter)] = entry

    def _save_log(self) -> None:
        if not self.new_entries:
            return
        self._save_entry(self.current)
        for effect in self._unsaved_effects:
            effect.campaign_id, effect.entry = self.table.campaign_id, self.current
            effect.place = self.current.pk
            insert(effect)
        self._unsaved_effects = []

    def _save_entry(self, entry: Entry) -> None:
        entry.words = searchable_words(self.table.game, entry)
        if entry.pk:
            entry.save()
        else:
            insert(entry)


def signed(amount: int) -> str:
    return f"−{-amount}" if amount < 0 else f"+{amount}"
