import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_zone_and_contact"),
        ("leagues", "0010_house_rules"),
        ("matches", "0009_dated_matches"),
    ]

    operations = [
        migrations.CreateModel(
            name="ArrangingStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("proposed", "Proposed"),
                            ("accepted", "Accepted"),
                            ("agreed", "Agreed"),
                            ("cancelled", "Cancelled"),
                            ("noted", "Noted"),
                        ],
                        max_length=10,
                    ),
                ),
                ("times", models.JSONField(default=list, help_text="In UTC, and in order.")),
                (
                    "place",
                    models.CharField(
                        blank=True, help_text="One of the league's venues. Blank is online.", max_length=80
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Division",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="division",
                        serialize=False,
                        to="leagues.event",
                    ),
                ),
                ("tier", models.PositiveSmallIntegerField(help_text="1 is the top.")),
                ("promoted", models.PositiveSmallIntegerField(help_text="How many go up from it.")),
                ("relegated", models.PositiveSmallIntegerField(help_text="How many go down from it.")),
                (
                    "drawn_from",
                    models.JSONField(help_text="The last season's tables, as they stood when it was drawn.", null=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="fixture",
                        serialize=False,
                        to="matches.match",
                    ),
                ),
                ("due_at", models.DateTimeField(help_text="Its round's, unless it has been extended.")),
                ("meets_at", models.DateTimeField(help_text="The time that all its players have agreed.", null=True)),
                ("place", models.CharField(blank=True, help_text="The agreed venue. Blank is online.", max_length=80)),
                ("next_at", models.DateTimeField(help_text="When the sweep next looks at it.", null=True)),
                (
                    "reminded",
                    models.JSONField(
                        default=dict, help_text="For each reminder that is dealt with, the time it was about."
                    ),
                ),
                (
                    "seconds_lost",
                    models.PositiveIntegerField(default=0, help_text="To outages that have not moved `due_at`."),
                ),
                (
                    "unplayed",
                    models.CharField(blank=True, help_text="The league's rule that was applied to it.", max_length=12),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeldPlace",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seed", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Uptime",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="away",
            field=models.JSONField(default=list, help_text="The numbers of the dated rounds that they will miss."),
        ),
        migrations.AddField(
            model_name="event",
            name="all_open",
            field=models.BooleanField(default=False, help_text="Its first round opens every fixture that is known."),
        ),
        migrations.AddField(
            model_name="event",
            name="auto_rounds",
            field=models.BooleanField(default=False, help_text="Its rounds pair and publish themselves."),
        ),
        migrations.AddField(
            model_name="event",
            name="due_time",
            field=models.TimeField(help_text="Local. Unless set, a round is due as the next one opens.", null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="held_up",
            field=models.CharField(
                blank=True, default="", help_text="The refusal that staff were told of.", max_length=40
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="next_at",
            field=models.DateTimeField(help_text="When the sweep next has something to do for it.", null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="round_days",
            field=models.PositiveSmallIntegerField(help_text="Set if its rounds last days.", null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="skip_dates",
            field=models.JSONField(default=list, help_text="Local dates, in order. No round is open over one."),
        ),
        migrations.AddField(
            model_name="league",
            name="away_rounds",
            field=models.PositiveSmallIntegerField(default=2, help_text="How many a player may be away for, an event."),
        ),
        migrations.AddField(
            model_name="league",
            name="carry_ratings",
            field=models.BooleanField(default=False, help_text="Its ratings go on from the season that it follows."),
        ),
        migrations.AddField(
            model_name="league",
            name="drop_after",
            field=models.PositiveSmallIntegerField(help_text="This many no-shows drop a player.", null=True),
        ),
        migrations.AddField(
            model_name="league",
            name="follows",
            field=models.ForeignKey(
                help_text="It was copied from this.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="later_seasons",
                to="leagues.league",
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="grace_hours",
            field=models.PositiveSmallIntegerField(default=12, help_text="To report in, after a deadline."),
        ),
        migrations.AddField(
            model_name="league",
            name="unplayed",
            field=models.CharField(
                choices=[
                    ("staff", "Staff"),
                    ("both_lose", "Both Lose"),
                    ("draw", "Draw"),
                    ("silent_loses", "Silent Loses"),
                ],
                default="staff",
                help_text="For a match that misses its deadline.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="venues",
            field=models.JSONField(default=list, help_text="The names of the places where its players meet."),
        ),
        migrations.AddField(
            model_name="pairing",
            name="drawn",
            field=models.BooleanField(default=False, help_text="It was not played, and counts as a draw."),
        ),
        migrations.AddField(
            model_name="round",
            name="due_at",
            field=models.DateTimeField(help_text="Set when a dated round is published.", null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="opens_at",
            field=models.DateTimeField(help_text="Its place in the calendar, whenever it was published.", null=True),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("next_at__isnull", False)), fields=["next_at"], name="events_to_sweep"
            ),
        ),
        migrations.AddField(
            model_name="arrangingstep",
            name="answers",
            field=models.ForeignKey(
                help_text="The proposal that it is about.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="leagues.arrangingstep",
            ),
        ),
        migrations.AddField(
            model_name="arrangingstep",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="arranging_steps", to="accounts.player"
            ),
        ),
        migrations.AddField(
            model_name="fixture",
            name="pairing",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="fixtures", to="leagues.pairing"
            ),
        ),
        migrations.AddField(
            model_name="fixture",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="fixtures", to="leagues.round"
            ),
        ),
        migrations.AddField(
            model_name="arrangingstep",
            name="fixture",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="leagues.fixture"
            ),
        ),
        migrations.AddField(
            model_name="heldplace",
            name="division",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="held_places", to="leagues.division"
            ),
        ),
        migrations.AddField(
            model_name="heldplace",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="held_places", to="accounts.player"
            ),
        ),
        migrations.AddIndex(
            model_name="fixture",
            index=models.Index(
                condition=models.Q(("next_at__isnull", False)), fields=["next_at"], name="fixtures_to_sweep"
            ),
        ),
    ]
