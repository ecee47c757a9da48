from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0008_results_to_count"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="dated",
            field=models.BooleanField(
                default=False,
                help_text="It was paired for a round that lasts days, so its playing order is when it is played.",
            ),
        ),
    ]
