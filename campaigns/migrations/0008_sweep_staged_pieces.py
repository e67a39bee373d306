from typing import Any

from django.db import migrations


def sweep(apps: Any, _: Any) -> None:
    """An import of notes that was killed in release 1.1 left rows of no campaign."""
    for model in ("Tie", "Listing", "StoredPiece"):
        apps.get_model("campaigns", model).objects.filter(campaign=None).only("pk").delete()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_index_version")]

    operations = [migrations.RunPython(sweep, migrations.RunPython.noop)]
