from typing import Any

from django.db import migrations, models


def mark_talk(apps: Any, _: Any) -> None:
    apps.get_model("campaigns", "Entry").objects.filter(kind__in=("message", "whisper")).update(talk=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_tidy_the_room")]

    operations = [
        migrations.AddField(
            "entry",
            "talk",
            models.BooleanField(db_default=False, default=False, help_text="Its kind is a line of talk."),
        ),
        migrations.AddIndex(
            "entry", models.Index(condition=models.Q(talk=True), fields=["campaign", "id"], name="entries_of_talk")
        ),
        migrations.AddIndex(
            "entry",
            models.Index(condition=models.Q(talk=False), fields=["campaign", "id"], name="entries_besides_talk"),
        ),
        migrations.RunPython(mark_talk, migrations.RunPython.noop),
    ]
