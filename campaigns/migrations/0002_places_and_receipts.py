import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Departure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat_key", models.CharField(max_length=24, unique=True)),
                ("campaign_key", models.CharField(max_length=24)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("removed", "Removed"),
                            ("replaced", "Replaced"),
                            ("deleted", "Deleted"),
                            ("deleter", "Deleter"),
                        ],
                        max_length=8,
                    ),
                ),
                ("invite_round", models.IntegerField(default=0, help_text="The campaign's, when the seat was lost.")),
            ],
        ),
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
            model_name="campaign",
            name="invite_round",
            field=models.IntegerField(default=0),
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
            index=models.Index(fields=["request_key"], name="receipts_by_request"),
        ),
    ]
