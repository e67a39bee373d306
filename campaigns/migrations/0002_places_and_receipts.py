import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("request_key", models.CharField(max_length=24)),
                ("contents", models.CharField(help_text="A fingerprint of what the person filled in.", max_length=16)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="effect",
            name="effects_on_target",
        ),
        migrations.AddField(
            model_name="effect",
            name="place",
            field=models.BigIntegerField(
                default=0,
                help_text="The id of the entry at whose moment it applies: its own, unless it mends the past.",
            ),
        ),
        migrations.AddIndex(
            model_name="effect",
            index=models.Index(fields=["campaign", "target", "path", "place", "id"], name="effects_in_history"),
        ),
        migrations.AddField(
            model_name="receipt",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="receipts",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddIndex(
            model_name="receipt",
            index=models.Index(fields=["campaign", "request_key"], name="receipts_by_request"),
        ),
    ]
