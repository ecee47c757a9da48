from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="closed",
            field=models.BooleanField(default=False, help_text="Their account is, and only their record remains."),
        ),
    ]
