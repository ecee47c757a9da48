from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_token_terms"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="calendar_key",
            field=models.CharField(blank=True, default="", help_text="Blank until they ask for a feed.", max_length=30),
        ),
        migrations.AddField(
            model_name="player",
            name="contact",
            field=models.CharField(blank=True, default="", help_text="For opponents in dated rounds.", max_length=120),
        ),
        migrations.AddField(
            model_name="player",
            name="time_zone",
            field=models.CharField(blank=True, default="", help_text="Blank for that of each league.", max_length=60),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("calendar_key", ""), _negated=True), fields=("calendar_key",), name="one_feed_a_key"
            ),
        ),
    ]
