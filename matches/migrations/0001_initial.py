import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("collections", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.CharField(max_length=30)),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("best_of", models.PositiveSmallIntegerField()),
                ("mode", models.CharField(max_length=20)),
                ("cycle", models.BooleanField()),
                ("wagers", models.BooleanField(help_text="Whether the players may agree a wager.")),
                ("check_ownership", models.BooleanField(help_text="Check it even with no cycle and no wager.")),
                ("refereed", models.BooleanField(help_text="Whether organisers can rule on it. A friendly has none.")),
                (
                    "confirm_hours",
                    models.PositiveSmallIntegerField(help_text="How long until silence confirms.", null=True),
                ),
                (
                    "must_decide",
                    models.BooleanField(default=False, help_text="In a bracket, where there are no draws."),
                ),
                (
                    "order_fixed",
                    models.BooleanField(default=False, help_text="It was paired, which fixes its playing order."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("reported", "Reported"),
                            ("disputed", "Disputed"),
                            ("settled", "Settled"),
                            ("void", "Void"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "accepted",
                    models.BooleanField(help_text="False while it is a challenge that someone has not taken up."),
                ),
                ("order_at", models.DateTimeField(help_text="Its place in playing order.")),
                ("wagered_at", models.DateTimeField(null=True)),
                ("confirm_by", models.DateTimeField(null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="collections.edition"
                    ),
                ),
                (
                    "scope",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="matches", to="collections.scope"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.CharField(
                        choices=[
                            ("disputed", "Disputed"),
                            ("reports_differ", "Reports Differ"),
                            ("recheck_failed", "Recheck Failed"),
                            ("now_illegal", "Now Illegal"),
                        ],
                        max_length=20,
                    ),
                ),
                ("message", models.TextField()),
                ("raised_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("cleared_at", models.DateTimeField(null=True)),
                (
                    "raised_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="flags", to="matches.match"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=[("log", "Log"), ("slip", "Slip")], max_length=4)),
                ("body", models.TextField(help_text="The log or slip as JSON.")),
                ("digest", models.CharField(help_text="Of the body, to recognise a repeat.", max_length=64)),
                ("decisive", models.BooleanField(default=False, help_text="From an organiser who is not playing.")),
                (
                    "correction_reason",
                    models.TextField(blank=True, help_text="Set when it proposes to change a result."),
                ),
                ("received_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("order_at", models.DateTimeField(help_text="The place in playing order that it gives the match.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("waiting", "Waiting"),
                            ("valid", "Valid"),
                            ("rejected", "Rejected"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("verdict", models.JSONField(null=True)),
                ("outcome", models.JSONField(null=True)),
                ("moves", models.CharField(blank=True, help_text="Equal for logs of the same play.", max_length=64)),
                (
                    "edition_revision",
                    models.PositiveIntegerField(help_text="What it was last replayed against.", null=True),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="reports", to="matches.match"
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="report",
            field=models.ForeignKey(
                db_index=False,
                help_text="The report that stands for now, or that was settled.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="matches.report",
            ),
        ),
        migrations.CreateModel(
            name="Rerank",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "scope",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="collections.scope"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("live", models.BooleanField(default=True)),
                (
                    "checked",
                    models.CharField(
                        choices=[
                            ("replayed", "Replayed"),
                            ("score_checked", "Score Checked"),
                            ("agreed", "Agreed"),
                            ("entered", "Entered"),
                        ],
                        max_length=15,
                    ),
                ),
                ("outcome", models.JSONField()),
                ("draws", models.PositiveSmallIntegerField()),
                (
                    "before",
                    models.JSONField(help_text="The cards that the verdict depends on, for each player checked."),
                ),
                ("reason", models.TextField(blank=True)),
                ("settled_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "decided_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="results", to="matches.match"
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.report",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.PositiveSmallIntegerField()),
                ("score", models.IntegerField()),
                ("points", models.IntegerField()),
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
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="placings", to="matches.result"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(help_text="What this match's logs call the player.", max_length=80)),
                ("accepted", models.BooleanField()),
                ("guest", models.BooleanField()),
                ("borrowed_deck", models.BooleanField()),
                ("wager_offer", models.JSONField(help_text="The cards that this player proposes, by name.", null=True)),
                ("stake", models.CharField(blank=True, max_length=3)),
                ("stake_held", models.BooleanField(default=False)),
                ("asks_void", models.BooleanField(default=False)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="seats", to="accounts.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=3)),
                ("live", models.BooleanField(default=True)),
                (
                    "giver",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="matches.match"
                    ),
                ),
                (
                    "receiver",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(condition=models.Q(("status", "pending")), fields=["id"], name="pending_logs"),
        ),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(condition=models.Q(("status", "waiting")), fields=["match"], name="waiting_logs"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("confirm_by__isnull", False)), fields=["confirm_by"], name="awaiting_silence"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("live", True)), fields=("match",), name="one_live_result"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "player"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("live", True)), fields=("match",), name="one_live_transfer"
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("giver", models.F("receiver")), _negated=True), name="transfers_change_hands"
            ),
        ),
    ]
