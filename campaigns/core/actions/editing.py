"""Editing a piece one field at a time, so that two editors lose nothing."""

from collections.abc import Sequence
from functools import reduce
from operator import getitem
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet

from campaigns.core.actions.base import Action
from campaigns.core.forms.fields import Fields
from campaigns.core.journal import kinds, timeline
from campaigns.core.journal.change import Change
from campaigns.core.journal.draft import with_value
from campaigns.core.journal.kinds import EntryKind
from campaigns.core.state.notices import Button
from campaigns.core.state.pieces import Foe, Hunter, Piece
from campaigns.core.util import limits
from campaigns.core.util.keys import fingerprint, is_key
from campaigns.core.util.refusals import AlreadyDone, Refusal
from campaigns.core.util.texts import shortened
from campaigns.models import Effect
from campaigns.rules.documents import Document

LONGEST_ON_A_CARD = 40
LONGEST_QUOTED = 2_000


class EditAction(Action):
    """Each field is named by its path in the piece. Only the fields that this editor changed are written.

    The dialog sends back, in `shown`, a fingerprint of each value that it showed. A one-tap button sends no `shown`,
    and then only the fields that it does send are edited.
    """

    piece: Piece
    is_new = False
    saves_first = True

    @classmethod
    def is_repeat(cls, contents: str, earlier: Sequence[str]) -> bool:
        """Only the latest submit can be repeated, because going back to an earlier text is a new edit."""
        return [contents] == earlier[-1:]

    def edit(self, piece: Piece, fields: Fields, *, is_new: bool = False, blank: str = "") -> None:
        """Adds the fields that edit a piece. `blank` names a field of a new piece that should start empty."""
        self.began_new = is_new
        if is_new and (made := self._made_before(type(piece))):
            piece, is_new = made, False
        self.piece, self.is_new = piece, is_new
        self.document = self.as_shown(piece) | ({blank: ""} if is_new and blank else {})
        if self.is_bound and "shown" not in self.data and not self.began_new:
            fields = {path: field for path, field in fields.items() if path in self.data}
        self.paths = list(fields)
        self.fields.update(fields)
        for path, field in fields.items():
            field.initial = self.stored(path)
            if self.is_bound and path not in self.data and path != blank:
                field.required = False
        self.fields["shown"] = forms.CharField(widget=forms.HiddenInput, required=False, initial=self._marks())

    def as_shown(self, piece: Piece) -> dict[str, Any]:
        """The piece's values by the names of the form's fields. Override it if the form differs from what is stored."""
        return piece.model_dump(mode="json")

    def as_stored(self) -> dict[str, Any]:
        """The changes by their paths in the piece. This is the reverse of `as_shown`."""
        if isinstance(self.piece, Hunter) and "name" in self.changes:
            return self.changes | {"former_names": remembering(self.piece.former_names, self.piece.name)}
        return dict(self.changes)

    def _saved_before(self) -> QuerySet[Effect]:
        """The effects that an earlier submit of this dialog stored, if its reply was lost."""
        key = self.data.get("request_key", "")
        return Effect.objects.filter(entry__request_key=key, live=True) if is_key(key) else Effect.objects.none()

    def _made_before(self, kind: type[Piece]) -> Piece | None:
        added = self._saved_before().filter(path="present").values_list("target", flat=True)
        return next(filter(None, (self.table.find(kind, key) for key in added)), None)

    def _is_own_change(self, path: str) -> bool:
        newest = timeline.effects_on(self.table.campaign_id, self.piece.key, path).filter(live=True).last()
        return bool(newest and self._saved_before().filter(pk=newest.pk).exists())

    def stored(self, path: str) -> Any:
        return reduce(getitem, path.split("."), self.document)

    def clean(self) -> None:
        marks = self.data.get("shown", "").split()
        if self.began_new or len(marks) != len(self.paths):
            # Nobody else can have edited a new piece, and fingerprints of other fields cannot show a clash.
            marks = self._marks().split()
        self.changes: dict[str, Any] = {}
        for place, (path, mark) in enumerate(zip(self.paths, marks, strict=True)):
            value, stored = self.cleaned_data.get(path), self.stored(path)
            if mark != _mark(stored) and self._is_own_change(path):
                mark = marks[place] = _mark(stored)
            # A missing field is unchanged, unless it is a checkbox and the whole dialog was sent: then it is unticked.
            omitted = self.fields[path].widget.value_omitted_from_data(self.data, {}, path)
            unsent = omitted or ("shown" not in self.data and path not in self.data)
            if path in self.errors or unsent or mark == _mark(value) or _mark(stored) == _mark(value):
                continue
            if mark != _mark(stored):
                theirs = shortened(_words(stored), LONGEST_QUOTED)
                self.add_error(path, f"Someone changed this meanwhile, to “{theirs}”. Save again to replace it.")
                marks[place] = _mark(stored)
            self.changes[path] = value
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["shown"] = " ".join(marks)  # type: ignore[index]

    def edited(self) -> Piece:
        """The piece with the changes made."""
        document = self.piece.model_dump(mode="json")
        for path, value in self.as_stored().items():
            document = with_value(document, path.split("."), value)
        return self.game.read_piece(self.piece.kind, document)

    def record(self, change: Change, kind: EntryKind, text: str, **where: Any) -> None:
        """Log the edit, with a line for each changed field."""
        if not self.changes and not self.is_new:
            raise AlreadyDone("Nothing was changed.")
        change.log(kind, text, **where)
        if self.is_new:
            change.add(self.edited())
            return
        stored = self.as_stored()
        for path in [path for path in stored if path not in self.changes]:
            self.write(change, path, stored[path])
        for path, value in self.changes.items():
            if path in stored:
                self.write(change, path, stored[path])
            label, old, new = self.fields[path].label, _words(self.stored(path)), _words(value)
            change.say(f"{label}: {old} → {new}" if len(old + new) <= LONGEST_ON_A_CARD else f"{label} changed")

    def write(self, change: Change, path: str, value: Any) -> None:
        change.set(self.piece, path, value)

    def _marks(self) -> str:
        return " ".join(_mark(self.stored(path)) for path in self.paths)


def _mark(value: Any) -> str:
    return fingerprint(sorted(value) if isinstance(value, list) else value.strip() if isinstance(value, str) else value)


def _words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return (", ".join(value) if isinstance(value, list) else "" if value is None else str(value)) or "none"


def remembering(former: Sequence[str], *names: str) -> list[str]:
    """Adds names to a list of former names, and drops the oldest if the list grows too long."""
    return list(dict.fromkeys(filter(None, (*former, *names))))[-limits.LIST_LENGTH :]


def under(prefix: str, fields: Fields) -> Fields:
    return {f"{prefix}.{name}": field for name, field in fields.items()}


def sheet_entry(creature: Hunter | Foe) -> dict[str, Any]:
    """The arguments that log an edit of a sheet: a hunter's for their player, a foe's among the casebook's changes."""
    if isinstance(creature, Hunter):
        return {"kind": kinds.SHEET, "audience": creature.key, "hunter": creature.key}
    return {"kind": kinds.FOE, "prep": True}


class ItemAction(Action):
    """Adds, changes or removes one item of a list on a sheet. The query names an item by its fingerprint."""

    path: ClassVar[str]
    item_type: ClassVar[type[Document]]
    noun: ClassVar[str]

    def item_fields(self) -> Fields:
        raise NotImplementedError

    def prepare(self) -> None:
        items = getattr(self.named.creature.sheet, self.path, None)
        if items is None:
            raise Refusal(f"{self.named.creature.name}’s sheet has no place for that.")
        self.old = next((item for item in items if fingerprint(item) == self.args.get("item")), None)
        if "item" in self.args and not self.old:
            raise Refusal(f"Someone has changed or removed that {self.noun} meanwhile.")
        self.title = f"{self.named.creature.name}: {self.noun if self.old else f'new {self.noun}'}"
        self.fields.update(self.item_fields())
        self.initial = self.old.model_dump() if self.old else {}
        self.removing = bool(self.old and "remove" in self.args)
        if self.removing:
            self.fields.clear()

    def buttons(self) -> list[Button]:
        return [Button("Remove", self.name, self.args.dict() | {"remove": 1}, style="quiet")] if self.old else []

    def item(self) -> Document:
        return self.item_type.model_validate(self.cleaned_data)

    def perform(self, change: Change) -> None:
        owner = self.named.creature
        if self.old and self.removing:
            change.log(text=f"{owner.name}: {self.noun} {self.old.name} removed", **sheet_entry(owner))
            self.apply(change, "exclude", self.old)
            return
        item = self.item()
        if all(item in getattr(one.sheet, self.path) for one in sharing_numbers(self)):
            raise AlreadyDone(f"{owner.name} has that {self.noun} already.")
        text = f"{owner.name}: {self.noun} {self.cleaned_data['name']} {'changed' if self.old else 'added'}"
        change.log(text=text, **sheet_entry(owner))
        self.apply(change, *(("swap", self.old, item) if self.old else ("include", item)))

    def apply(self, change: Change, *operation: Any) -> None:
        for owner in sharing_numbers(self):
            change.apply(owner, f"sheet.{self.path}", *operation)


def sharing_numbers(form: Action) -> Sequence[Hunter | Foe]:
    """The creatures whose sheets an action edits: the one that it names, or more if the query has `all`.

    With `all`, they are the foes in its group that share its page, and that page too, since new copies start from it. A
    page that is itself on the stage apart from them, as a quarry is from its goons, keeps its own numbers.
    """
    if not isinstance(form.named.creature, Foe) or "all" not in form.args:
        return [form.named.creature]
    kind = form.named.creature.page_key
    alike = [foe for foe in form.named.with_its_group(form.named.creature) if foe.page_key == kind]
    page = form.table.find(Foe, kind)
    return [*alike, page] if page and not page.in_play and page not in alike else alike
