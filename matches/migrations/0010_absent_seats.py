from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0009_dated_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="absence",
            field=models.CharField(
                blank=True,
                default="",
                help_text="During live play, away or conceded. Derived from the moves.",
                max_length=8,
            ),
        ),
    ]
