import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import leagues.models.event
import leagues.models.league


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("collections", "0001_initial"),
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=120)),
                ("starts_at", models.DateTimeField()),
                ("minutes", models.PositiveIntegerField(default=180, help_text="How long it is in a calendar.")),
                ("plan", models.JSONField(default=dict, help_text="An `engine.tournament.event.Plan`.")),
                ("scoring", models.JSONField(help_text="Its own `Scoring`, in place of the league's.", null=True)),
                ("seed", models.BigIntegerField(default=leagues.models.event.new_seed)),
                ("cap", models.PositiveIntegerField(null=True)),
                ("round_minutes", models.PositiveSmallIntegerField(null=True)),
                ("fresh_cycles", models.BooleanField(default=False)),
                ("prizes", models.TextField(blank=True)),
                (
                    "is_final",
                    models.BooleanField(default=False, help_text="Seeded from the season's table, and not part of it."),
                ),
                (
                    "imported",
                    models.CharField(blank=True, help_text="A digest of the results that it came from.", max_length=64),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("planned", "Planned"), ("running", "Running"), ("closed", "Closed")],
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("started_at", models.DateTimeField(null=True)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="EventTable",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rows", models.JSONField(default=list)),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="leagues.event"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=120)),
                ("game", models.CharField(max_length=30)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("best_of", models.PositiveSmallIntegerField(default=1)),
                ("mode", models.CharField(default="standard", max_length=20)),
                ("cycle", models.BooleanField(default=False)),
                ("wagers", models.BooleanField(default=False)),
                ("check_ownership", models.BooleanField(default=False)),
                ("confirm_hours", models.PositiveSmallIntegerField(default=48, null=True)),
                (
                    "early_reset",
                    models.CharField(
                        choices=[("organiser", "Organiser"), ("when_short", "When Short")],
                        default="organiser",
                        max_length=12,
                    ),
                ),
                ("confirm_at_next_event", models.BooleanField(default=False, help_text="In place of `confirm_hours`.")),
                (
                    "max_meetings",
                    models.PositiveSmallIntegerField(help_text="Of two players, outside events.", null=True),
                ),
                ("scoring", models.JSONField(default=dict, help_text="An `engine.tournament.scoring.Scoring`.")),
                (
                    "season",
                    models.JSONField(help_text="`SeasonRules`, where events make the table, not matches.", null=True),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=60)),
                (
                    "access",
                    models.CharField(
                        choices=[("open", "Open"), ("invite_link", "Invite Link"), ("private", "Private")],
                        default="open",
                        max_length=12,
                    ),
                ),
                ("public", models.BooleanField(default=False, help_text="Its tables can be seen without signing in.")),
                ("invite_code", models.CharField(default=leagues.models.league.new_code, max_length=30)),
                ("calendar_key", models.CharField(default=leagues.models.league.new_code, max_length=30)),
                (
                    "standalone",
                    models.BooleanField(default=False, help_text="It only holds an event that was made alone."),
                ),
                ("closed", models.BooleanField(default=False)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="leagues", to="collections.edition"
                    ),
                ),
                (
                    "scope",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="league", to="collections.scope"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="league",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="events", to="leagues.league"
            ),
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("warning", "Warning"),
                            ("points", "Points"),
                            ("match_loss", "Match Loss"),
                            ("disqualification", "Disqualification"),
                        ],
                        max_length=20,
                    ),
                ),
                ("points", models.IntegerField(default=0)),
                ("reason", models.TextField()),
                ("given_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "given_by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="adjustments",
                        to="leagues.event",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="adjustments", to="leagues.league"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("organiser", "Organiser"),
                            ("judge", "Judge"),
                            ("player", "Player"),
                        ],
                        default="player",
                        max_length=10,
                    ),
                ),
                (
                    "plays",
                    models.BooleanField(help_text="False for staff who have not joined to play, and for leavers."),
                ),
                ("borrowed_deck", models.BooleanField(default=False)),
                ("fixed_table", models.PositiveSmallIntegerField(null=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="members",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="memberships", to="accounts.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Apart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="apart", to="leagues.member"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="leagues.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("stage", models.CharField(max_length=20)),
                ("seeds", models.JSONField(default=list, help_text="Entry ids, in the first round of a seeded stage.")),
                ("notes", models.JSONField(default=list)),
                (
                    "basis",
                    models.CharField(
                        blank=True, help_text="A digest of what a preview was paired from.", max_length=64
                    ),
                ),
                ("published_at", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField(help_text="Set while its clock runs.", null=True)),
                ("paused_seconds", models.IntegerField(help_text="What is left on a paused clock.", null=True)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="leagues.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table", models.PositiveIntegerField(null=True)),
                ("kind", models.CharField(default="match", max_length=12)),
                ("slot", models.CharField(blank=True, help_text="Its place in a bracket.", max_length=12)),
                ("entries", models.JSONField(help_text="The first calls first.")),
                ("absent", models.JSONField(default=list, help_text="Those who forfeit.")),
                (
                    "provisional",
                    models.JSONField(help_text="Drawn rounds, and each entry's id, place and score.", null=True),
                ),
                (
                    "advanced",
                    models.BigIntegerField(help_text="Whom the bracket went on with; 0 for nobody.", null=True),
                ),
                (
                    "overruled",
                    models.BigIntegerField(
                        help_text="The later winner that a ruling kept out of the bracket; 0 for nobody.", null=True
                    ),
                ),
                ("extra_minutes", models.PositiveSmallIntegerField(default=0)),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pairing",
                        to="matches.match",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pairings", to="leagues.round"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rows", models.JSONField(default=list)),
                ("ratings", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=0)),
                ("rests_until", models.DateTimeField(help_text="Keeps a huge table from hogging a worker.", null=True)),
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="table", to="leagues.league"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("registered", "Registered"),
                            ("waiting", "Waiting"),
                            ("dropped", "Dropped"),
                            ("no_show", "No Show"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "queued_at",
                    models.DateTimeField(default=django.utils.timezone.now, help_text="Its place on the waiting list."),
                ),
                (
                    "promoted",
                    models.BooleanField(default=False, help_text="It left the waiting list when a place came free."),
                ),
                ("checked_in", models.BooleanField(default=False)),
                ("seed", models.PositiveIntegerField(null=True)),
                (
                    "awarded_byes",
                    models.PositiveSmallIntegerField(default=0, help_text="For this many rounds from the first."),
                ),
                ("paid", models.BooleanField(default=False)),
                ("prize", models.CharField(blank=True, max_length=200)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entries", to="accounts.player"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="leagues.event",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("event", "player"), name="one_entry_a_player")],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="invitations", to="accounts.player"
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to="leagues.league",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("league", "player"), name="one_invitation")],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("league", "player"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_round_a_number"),
        ),
    ]
