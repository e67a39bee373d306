"""Undo and restore. Both change which effects are live, then replay what came later on the same fields."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.errors import AlreadyDone, Refusal
from campaigns.journal.draft import Draft
from campaigns.journal.operations import operate
from campaigns.models import Effect, Entry

# Most replays end within a few effects, so the batches start small.
FIRST_BATCH, BATCH = 8, 500


def undo(draft: Draft, entry: Entry) -> None:
    entry = draft.own(entry)
    if entry.void:
        raise AlreadyDone("That is already undone.")
    entry.undone = True
    reconcile(draft, entry.family)


def restore(draft: Draft, entry: Entry) -> None:
    entry = draft.own(entry)
    if not entry.void:
        raise AlreadyDone("That already stands.")
    if entry.parent and draft.entry(entry.parent).void:
        raise Refusal("This followed from an entry that is undone. Restore that one first.")
    entry.undone = False
    reconcile(draft, entry.family)


def family_of(draft: Draft, family: str) -> list[Entry]:
    # Matching the campaign here rather than in the query keeps the database on the family's index.
    found = [entry for entry in Entry.objects.filter(family=family) if entry.campaign_id == draft.table.campaign_id]
    return [draft.own(entry) for entry in sorted(found, key=lambda entry: entry.pk)]


def newest_result(draft: Draft, family: str) -> Entry:
    """The standing revision of a roll, or the roll itself."""
    first, *later = family_of(draft, family)
    return next((entry for entry in reversed(later) if entry.revises and not entry.void), first)


def reconcile(draft: Draft, family: str) -> None:
    """Work out which entries of a family stand, and bring their effects into line."""
    entries = family_of(draft, family)
    void = {"": False}
    for entry in entries:
        void[entry.key] = entry.undone or void[entry.parent]
    newest = max((entry.pk for entry in entries if entry.revises and not void[entry.key]), default=0)
    changed, replaced = {}, {"": False}
    for entry in entries:
        is_result = entry.revises or not entry.parent
        replaced[entry.key] = entry.pk < newest if is_result else replaced[entry.parent]
        state = (void[entry.key], replaced[entry.key])
        if state != (entry.void, entry.replaced):
            if entry.void and not void[entry.key]:
                _refuse_a_second_answer(entry)
            entry.void, entry.replaced = state
            changed[entry.pk] = draft.changed_entries[entry.key] = entry
    flipped = defaultdict(list)
    for effect in Effect.objects.filter(entry__in=changed):
        entry = changed[effect.entry_id]
        if effect.live != (not entry.void and (effect.lasting or not entry.replaced)):
            flipped[effect.target, effect.path].append(effect.pk)
    for (target, path), effect_ids in flipped.items():
        _replay(draft, target, path, effect_ids)


def _refuse_a_second_answer(entry: Entry) -> None:
    rivals = Entry.objects.filter(answers=entry.answers, void=False) if entry.answers else []
    if rival := next((other for other in rivals if other.campaign_id == entry.campaign_id), None):
        raise Refusal(f"That has been settled again since. First undo “{rival.text}”.")


def _replay(draft: Draft, target: str, path: str, flipped: list[int]) -> None:
    """Start from the value before the first flipped effect, and mend the stored values on the way."""
    first, last = min(flipped), max(flipped)
    value, mended = None, []
    for effect in _effects_from(first, draft.table.campaign_id, target, path):
        if effect.pk == first:
            value = effect.before
        if effect.pk > last and effect.before == value:
            # From here on nothing differs, so an old undo costs no more than a recent one.
            break
        effect.before = value
        effect.live ^= effect.pk in flipped
        mended.append(effect)
        if effect.live:
            value = operate(value, effect.operation)
    else:
        draft.write(target, path, value)
    Effect.objects.bulk_update(mended, ["before", "live"], batch_size=BATCH)


def _effects_from(effect_id: int, campaign_id: int, target: str, path: str) -> Iterator[Effect]:
    on_field = Effect.objects.filter(campaign=campaign_id, target=target, path=path).order_by("id")
    size = FIRST_BATCH
    while True:
        batch = list(on_field.filter(id__gte=effect_id)[:size])
        yield from batch
        if len(batch) < size:
            return
        effect_id, size = batch[-1].pk + 1, min(BATCH, size * 4)
