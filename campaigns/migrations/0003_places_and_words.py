from typing import Any

from django.db import migrations, models

from campaigns.folding import folded

BATCH = 2000


def place_effects(apps: Any, _: Any) -> None:
    """Every stored effect was applied at the moment of its own entry."""
    apps.get_model("campaigns", "Effect").objects.update(place=models.F("entry_id"))


def fold_words(apps: Any, _: Any) -> None:
    """A search folds what is typed, so what is stored must be folded in the same way."""
    entries = apps.get_model("campaigns", "Entry").objects
    last = 0
    while batch := list(entries.filter(id__gt=last).order_by("id").only("words")[:BATCH]):
        last = batch[-1].pk
        changed = [entry for entry in batch if entry.words != folded(entry.words)]
        for entry in changed:
            entry.words = folded(entry.words)
        entries.bulk_update(changed, ["words"], batch_size=200)


class Migration(migrations.Migration):
    # Apart from 0002, because PostgreSQL will not alter a table whose rows changed in the same transaction.
    dependencies = [("campaigns", "0002_places_and_receipts")]

    operations = [
        migrations.RunPython(place_effects, migrations.RunPython.noop),
        migrations.RunPython(fold_words, migrations.RunPython.noop),
    ]
