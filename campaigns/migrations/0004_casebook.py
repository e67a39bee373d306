import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_places_and_words"),
    ]

    operations = [
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "piece",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="campaigns.storedpiece",
                    ),
                ),
                ("key", models.CharField(max_length=24)),
                ("section", models.CharField(max_length=12)),
                ("public_section", models.CharField(help_text="Where players find it.", max_length=12)),
                (
                    "home",
                    models.CharField(
                        blank=True, help_text="The page on which it stands, if it has none itself.", max_length=24
                    ),
                ),
                ("author", models.CharField(blank=True, help_text="The hunter whose player wrote it.", max_length=24)),
                ("is_public", models.BooleanField()),
                (
                    "known_to",
                    models.TextField(blank=True, help_text="The hunters who know it, each key between spaces."),
                ),
                ("title", models.TextField(blank=True)),
                ("title_key", models.TextField(blank=True)),
                ("name", models.TextField(blank=True, help_text="What players call it.")),
                ("name_key", models.TextField(blank=True)),
                ("picture", models.CharField(blank=True, max_length=24)),
                ("in_play", models.BooleanField()),
                ("is_weakness", models.BooleanField()),
                ("played", models.BooleanField()),
                ("heading", models.TextField(blank=True)),
                ("order", models.FloatField()),
                (
                    "teaser",
                    models.JSONField(
                        default=list, help_text="How the players' text starts: words, and links as lists."
                    ),
                ),
                ("public_words", models.TextField(blank=True, help_text="What its readers may search, folded.")),
                ("gm_words", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hunter", models.CharField(max_length=24)),
            ],
        ),
        migrations.CreateModel(
            name="Tie",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(max_length=12)),
                ("target", models.TextField()),
                ("written", models.TextField(blank=True, help_text="A link's target as it stands in the text.")),
            ],
        ),
        migrations.RemoveIndex(
            model_name="storedpiece",
            name="present_pieces",
        ),
        migrations.AddField(
            model_name="entry",
            name="prep",
            field=models.BooleanField(
                db_default=False, default=False, help_text="In the casebook's changes, not in the log."
            ),
        ),
        migrations.AddField(
            model_name="storedpiece",
            name="shelved",
            field=models.BooleanField(
                db_default=False, help_text="In the casebook alone, so the table does not load it."
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("prep", True)), fields=["campaign", "id"], name="entries_of_prep"),
        ),
        migrations.AddIndex(
            model_name="storedpiece",
            index=models.Index(
                condition=models.Q(("present", True)), fields=["campaign", "shelved", "kind"], name="pieces_by_place"
            ),
        ),
        migrations.AddField(
            model_name="listing",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="listings",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="reading",
            name="listing",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="readings",
                to="campaigns.listing",
            ),
        ),
        migrations.AddField(
            model_name="tie",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="ties",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="tie",
            name="listing",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="ties", to="campaigns.listing"
            ),
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(fields=["campaign", "section", "title_key"], name="listings_by_title"),
        ),
        migrations.AddIndex(
            model_name="listing",
            index=models.Index(fields=["campaign", "picture"], name="listings_by_picture"),
        ),
        migrations.AddConstraint(
            model_name="listing",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="listing_key"),
        ),
        migrations.AddConstraint(
            model_name="reading",
            constraint=models.UniqueConstraint(fields=("listing", "hunter"), name="read_once"),
        ),
        migrations.AddIndex(
            model_name="tie",
            index=models.Index(fields=["campaign", "target", "role"], name="ties_by_target"),
        ),
    ]
