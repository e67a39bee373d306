from django.db import migrations, models


def campaign(related_name: str) -> "models.ForeignKey[models.Model]":
    return models.ForeignKey("campaigns.campaign", models.CASCADE, related_name=related_name, db_index=False)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0008_sweep_staged_pieces")]

    operations = [
        migrations.RemoveIndex("storedpiece", "pieces_staged"),
        migrations.RemoveField("storedpiece", "staged"),
        migrations.AlterField("storedpiece", "campaign", campaign("pieces")),
        migrations.AlterField("listing", "campaign", campaign("listings")),
        migrations.AlterField("tie", "campaign", campaign("ties")),
    ]
