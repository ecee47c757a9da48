from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_player_closed"),
        ("collections", "0002_rests_outdated"),
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status__in", ("open", "reported", "disputed"))),
                fields=["id"],
                name="unsettled_matches",
            ),
        ),
    ]
