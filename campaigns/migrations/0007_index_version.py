from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_stamps_and_next_scene")]

    operations = [
        migrations.AddField("campaign", "index_version", models.IntegerField(default=1)),
        migrations.AlterField("campaign", "index_version", models.IntegerField(default=2)),
    ]
