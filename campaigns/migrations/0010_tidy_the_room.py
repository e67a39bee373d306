from typing import Any

from django.db import migrations


def tidy_the_room(apps: Any, _: Any) -> None:
    """Versions 1 and 2 stored the lines of “previously”, now told from the log, and a list of first steps."""
    for room in apps.get_model("campaigns", "StoredPiece").objects.filter(kind="room").iterator():
        for name in ("recap_lines", "screen_opened", "checklist_hidden"):
            room.data.pop(name, None)
        room.save(update_fields=["data"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_every_piece_has_a_campaign")]

    operations = [migrations.RunPython(tidy_the_room, migrations.RunPython.noop)]
