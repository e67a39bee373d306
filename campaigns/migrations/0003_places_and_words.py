from typing import Any

from django.db import migrations, models

from campaigns.core.util.folding import folded

BATCH = 2000


def place_effects(apps: Any, _: Any) -> None:
    """Every stored effect was applied at the moment of its own entry."""
    apps.get_model("campaigns", "Effect").objects.update(place=models.F("entry_id"))


def _traits(data: dict[str, Any]) -> list[str]:
    """Those that a roll's card shows, in either game."""
    test = data.get("roll", {}).get("test", {})
    named = [test.get("skill"), test.get("knack"), test.get("specialty"), *(name for name, _ in test.get("traits", ()))]
    return [name for name in named if name]


def fold_words(apps: Any, editor: Any) -> None:
    """A search folds what is typed, so what is stored must be folded in the same way."""
    entries = apps.get_model("campaigns", "Entry").objects
    last = 0
    while batch := list(entries.filter(id__gt=last).order_by("id").values_list("id", "words", "data")[:BATCH]):
        last = batch[-1][0]
        rows = [(folded(" ".join([words, *_traits(data)])), entry_id) for entry_id, words, data in batch]
        with editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE campaigns_entry SET words = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    # Apart from 0002, because PostgreSQL will not alter a table whose rows changed in the same transaction.
    dependencies = [("campaigns", "0002_places_and_receipts")]

    operations = [
        migrations.RunPython(place_effects, migrations.RunPython.noop),
        migrations.RunPython(fold_words, migrations.RunPython.noop),
    ]
