from typing import Any

from django.db import migrations


def drop_recap_lines(apps: Any, _: Any) -> None:
    """Version 1 stored the lines of “previously”, which are now told from the log."""
    for room in apps.get_model("campaigns", "StoredPiece").objects.filter(kind="room").iterator():
        room.data.pop("recap_lines", None)
        room.save(update_fields=["data"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_every_piece_has_a_campaign")]

    operations = [migrations.RunPython(drop_recap_lines, migrations.RunPython.noop)]
