from decimal import Decimal

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import annotation.models.crowd
import studies.models.base


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ErasedId",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Backlog",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("terms", models.JSONField()),
                ("deals", models.BooleanField(help_text="Slots that open are dealt to authors.")),
                ("deals_afresh", models.BooleanField(help_text="So are those that wait already.")),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="backlog",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Check",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("practice", "Practice"),
                            ("qualification", "Qualification"),
                            ("gold", "Gold"),
                            ("attention", "Attention"),
                        ],
                        max_length=13,
                    ),
                ),
                ("text", models.CharField(max_length=300)),
                ("start", models.PositiveSmallIntegerField()),
                ("end", models.PositiveSmallIntegerField()),
                ("lowest", models.SmallIntegerField(help_text="In tenths.")),
                ("highest", models.SmallIntegerField(help_text="In tenths.")),
                ("feedback", models.CharField(blank=True, max_length=500)),
                (
                    "is_starter",
                    models.BooleanField(default=False, help_text="As shipped, so model-labelled."),
                ),
                ("is_retired", models.BooleanField(default=False)),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="checks",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Consent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("text", models.TextField(max_length=20000)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="consents",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ConsentGiven",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "consent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="given",
                        to="annotation.consent",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="studies.member",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CrowdLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=annotation.models.crowd.new_key,
                        editable=False,
                        max_length=40,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "platform",
                    models.CharField(
                        choices=[("prolific", "Prolific"), ("other", "Another platform")],
                        default="prolific",
                        max_length=8,
                    ),
                ),
                (
                    "id_parameter",
                    models.SlugField(
                        db_index=False,
                        default="PROLIFIC_PID",
                        help_text="The part of the address in which the platform passes a person’s id.",
                    ),
                ),
                (
                    "session_parameter",
                    models.SlugField(
                        blank=True,
                        db_index=False,
                        default="SESSION_ID",
                        help_text="The part that names one submission, so a person can come for more batches.",
                    ),
                ),
                (
                    "batch_size",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="Practice and qualification come on top of these.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5000),
                        ],
                        verbose_name="Ratings in a visit",
                    ),
                ),
                (
                    "base_reward",
                    studies.models.base.MoneyField(
                        default=Decimal("0"),
                        help_text="What the platform itself pays for a completed visit. Payouts subtract it.",
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
                (
                    "completion_code",
                    models.SlugField(db_index=False, default=annotation.models.crowd.new_code),
                ),
                (
                    "screen_out_code",
                    models.SlugField(
                        db_index=False,
                        default=annotation.models.crowd.new_code,
                        verbose_name="Code for failing the qualification",
                    ),
                ),
                (
                    "no_consent_code",
                    models.SlugField(
                        db_index=False,
                        default=annotation.models.crowd.new_code,
                        verbose_name="Code for declining consent",
                    ),
                ),
                (
                    "redirect_url",
                    models.CharField(
                        blank=True,
                        default="https://app.prolific.com/submissions/complete?cc={code}",
                        help_text="{code} stands for the code. Leave this empty to show the code instead.",
                        max_length=500,
                        validators=[django.core.validators.URLValidator(["http", "https"])],
                        verbose_name="Send people on to",
                    ),
                ),
                (
                    "is_verified",
                    models.BooleanField(
                        default=False,
                        help_text="Needs Prolific’s secure external link, which only some workspaces have.",
                        verbose_name="Admit only links that Prolific has signed",
                    ),
                ),
                ("is_open", models.BooleanField(default=True, verbose_name="Open to new visits")),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="crowd_links",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Desk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("screening", "Screening"),
                            ("rating", "Rating"),
                            ("review", "Review"),
                        ],
                        max_length=10,
                    ),
                ),
                ("lease_until", models.DateTimeField(null=True)),
                (
                    "cursor",
                    models.BigIntegerField(
                        default=0, help_text="No open slot before this id suits them."
                    ),
                ),
                ("answered", models.PositiveIntegerField(default=0)),
                (
                    "earned",
                    studies.models.base.MoneyField(
                        default=Decimal("0"), help_text="The running sum of their ledger entries."
                    ),
                ),
                (
                    "refill_at",
                    models.PositiveSmallIntegerField(
                        help_text="Set when the pool ran dry.", null=True
                    ),
                ),
                (
                    "is_away",
                    models.BooleanField(default=False, help_text="Reassigned, and not back since."),
                ),
                (
                    "used",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Tasks that have earned pay, even if undone. Limits count these.",
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("practice", "Practice"),
                            ("qualification", "Qualification"),
                            ("failed", "Did not qualify"),
                            ("work", "Work"),
                        ],
                        default="new",
                        max_length=13,
                    ),
                ),
                ("failed_attempts", models.PositiveSmallIntegerField(default=0)),
                ("consent_version", models.PositiveIntegerField(default=0)),
                (
                    "milliseconds",
                    models.PositiveBigIntegerField(default=0, help_text="Time spent on tasks."),
                ),
                (
                    "handed",
                    models.PositiveIntegerField(
                        default=0, help_text="Tasks, for pacing the checks."
                    ),
                ),
                (
                    "visit_ends_at",
                    models.PositiveIntegerField(help_text="For a crowd, in `used`.", null=True),
                ),
                (
                    "quota",
                    models.PositiveIntegerField(
                        blank=True, help_text="In place of the study's.", null=True
                    ),
                ),
                ("is_paused", models.BooleanField(default=False)),
                ("is_excluded", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="desks",
                        to="studies.member",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="desks",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Panel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("people", models.PositiveIntegerField()),
                (
                    "traits",
                    models.JSONField(
                        help_text="Each trait's name, with its groups and their sizes."
                    ),
                ),
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="panel",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "platform",
                    models.CharField(
                        choices=[
                            ("prolific", "Prolific"),
                            ("other", "Another platform"),
                            ("vendor", "Vendor"),
                        ],
                        max_length=8,
                    ),
                ),
                ("outside_id", models.CharField(max_length=128)),
                (
                    "resume_key",
                    models.CharField(
                        default=annotation.models.crowd.new_key, max_length=40, unique=True
                    ),
                ),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="participant",
                        to="studies.member",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="participants",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="payouts",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PayoutLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("after_entry", models.BigIntegerField()),
                ("last_entry", models.BigIntegerField()),
                ("earned", studies.models.base.MoneyField(help_text="The sum of these entries.")),
                (
                    "base_rewards",
                    studies.models.base.MoneyField(
                        help_text="Paid by a platform since the person's last line."
                    ),
                ),
                ("amount", studies.models.base.MoneyField(help_text="To pay now, in whole cents.")),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="payout_lines",
                        to="studies.member",
                    ),
                ),
                (
                    "payout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="lines",
                        to="annotation.payout",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Phrase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300)),
                ("start", models.PositiveSmallIntegerField()),
                ("end", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "written_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="studies.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PhraseReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=500)),
                ("is_dismissed", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="studies.member",
                    ),
                ),
                (
                    "phrase",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="annotation.phrase",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("held", "Held"),
                            ("lapsed", "Its slot went back, but a late answer is still kept"),
                            ("answered", "Answered"),
                            ("skipped", "Skipped"),
                            (
                                "void",
                                "Its phrase was replaced, or its qualification attempt is over",
                            ),
                        ],
                        default="held",
                        max_length=8,
                    ),
                ),
                (
                    "turn",
                    models.PositiveIntegerField(
                        default=0, help_text="How many actions have been applied."
                    ),
                ),
                (
                    "rate",
                    studies.models.base.MoneyField(
                        default=Decimal("0"), help_text="The pay promised when it was handed out."
                    ),
                ),
                ("is_paid", models.BooleanField(default=False)),
                (
                    "is_owed",
                    models.BooleanField(
                        default=False, help_text="Late, and the budget had no room."
                    ),
                ),
                (
                    "desk",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="annotation.desk",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="annotation.check",
                    ),
                ),
                (
                    "phrase",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation.phrase",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PayEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("rating", "Rating"),
                            ("bonus", "Bonus"),
                            ("adjustment", "Adjustment"),
                        ],
                        default="rating",
                        max_length=10,
                    ),
                ),
                ("amount", studies.models.base.MoneyField()),
                ("note", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pay_entries",
                        to="studies.member",
                    ),
                ),
                (
                    "task",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.task",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CheckAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.SmallIntegerField()),
                ("is_right", models.BooleanField()),
                ("is_superseded", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="check_answers",
                        to="annotation.task",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=120)),
                ("is_concept", models.BooleanField(default=False)),
                ("skips_screening", models.BooleanField(default=False)),
                (
                    "is_from_cut",
                    models.BooleanField(default=False, help_text="A higher cut can take it back."),
                ),
                (
                    "count",
                    models.PositiveBigIntegerField(
                        help_text="In the corpus, if from one.", null=True
                    ),
                ),
                (
                    "part_of_speech",
                    models.CharField(blank=True, help_text="Most frequent first.", max_length=40),
                ),
                (
                    "struck_because",
                    models.CharField(blank=True, help_text="Empty unless struck.", max_length=500),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("screening", "In screening"),
                            ("dropped", "Screened out"),
                            ("needs_phrase", "Needs a phrase"),
                            ("rating", "In rating"),
                            ("review", "In review"),
                            ("removed", "Removed in review"),
                            ("struck", "Struck out"),
                            ("ready", "Ready to release"),
                        ],
                        default="screening",
                        max_length=12,
                    ),
                ),
                (
                    "wanted",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Slots in the current stage."
                    ),
                ),
                (
                    "twentieths",
                    models.SmallIntegerField(
                        help_text="The median, once rating is over.", null=True
                    ),
                ),
                ("is_disputed", models.BooleanField(default=False)),
                (
                    "reviewed_sign",
                    models.SmallIntegerField(help_text="Of the median, in review.", null=True),
                ),
                (
                    "dispute_rank",
                    models.IntegerField(default=0, help_text="Lowest for the most disputed."),
                ),
                (
                    "phrase",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation.phrase",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="terms",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="task",
            name="term",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tasks",
                to="annotation.term",
            ),
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("screening", "Screening"),
                            ("rating", "Rating"),
                            ("review", "Review"),
                        ],
                        max_length=10,
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("is_taken", models.BooleanField(default=False)),
                (
                    "rank",
                    models.IntegerField(
                        default=0, help_text="The order of a person's dealt slots."
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="studies.member",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="slots",
                        to="studies.study",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="slots",
                        to="annotation.term",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="phrase",
            name="term",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="phrases",
                to="annotation.term",
            ),
        ),
        migrations.CreateModel(
            name="Judgement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("screening", "Screening"),
                            ("rating", "Rating"),
                            ("review", "Review"),
                        ],
                        max_length=10,
                    ),
                ),
                ("value", models.SmallIntegerField()),
                ("note", models.CharField(blank=True, max_length=500)),
                (
                    "milliseconds",
                    models.PositiveIntegerField(help_text="Time on screen.", null=True),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("counted", "Counted"),
                            ("superseded", "Superseded"),
                            ("excluded", "Excluded"),
                            ("surplus", "Surplus"),
                        ],
                        default="counted",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="judgements",
                        to="studies.member",
                    ),
                ),
                (
                    "phrase",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.phrase",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="judgements",
                        to="annotation.task",
                    ),
                ),
                (
                    "term",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="judgements",
                        to="annotation.term",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "submission",
                    models.CharField(blank=True, help_text="A digest of its id.", max_length=64),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("completed", "Completed"),
                            ("screened_out", "Screened Out"),
                            ("left", "Left unfinished"),
                        ],
                        default="open",
                        max_length=12,
                    ),
                ),
                ("base_reward", studies.models.base.MoneyField()),
                ("was_sent_on", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="visits",
                        to="annotation.crowdlink",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="visits",
                        to="studies.member",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="consent",
            constraint=models.UniqueConstraint(fields=("study", "version"), name="one_consent"),
        ),
        migrations.AddIndex(
            model_name="desk",
            index=models.Index(
                fields=["study", "lease_until"], name="annotation__study_i_13d203_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="desk",
            constraint=models.UniqueConstraint(fields=("member", "stage"), name="one_desk"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("study", "platform", "outside_id"), name="one_participant"
            ),
        ),
        migrations.AddConstraint(
            model_name="payout",
            constraint=models.UniqueConstraint(fields=("study", "number"), name="one_payout"),
        ),
        migrations.AddConstraint(
            model_name="payoutline",
            constraint=models.UniqueConstraint(
                fields=("member", "after_entry"), name="one_batch_an_entry"
            ),
        ),
        migrations.AddConstraint(
            model_name="payoutline",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gte", 0)), name="never_below_zero"
            ),
        ),
        migrations.AddConstraint(
            model_name="phrasereport",
            constraint=models.UniqueConstraint(fields=("phrase", "member"), name="one_report"),
        ),
        migrations.AddIndex(
            model_name="payentry",
            index=models.Index(fields=["member", "id"], name="annotation__member__0d75fb_idx"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                fields=["study", "state", "is_concept", "skips_screening", "is_disputed"],
                name="annotation__study_i_5792b0_idx",
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(fields=("study", "text"), name="one_term"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(fields=["desk", "state"], name="annotation__desk_id_86d797_idx"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(fields=["term", "desk"], name="annotation__term_id_db4f9f_idx"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("is_owed", True)), fields=["desk"], name="owed_tasks"
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "void"), _negated=True),
                fields=("term", "desk"),
                name="one_task_a_person",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("item__isnull", False), models.Q(("state", "void"), _negated=True)
                ),
                fields=("desk", "item"),
                name="one_check_a_person",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.CheckConstraint(
                condition=models.Q(("term", None), ("item", None), _connector="XOR"),
                name="term_or_check",
            ),
        ),
        migrations.AddIndex(
            model_name="slot",
            index=models.Index(
                condition=models.Q(("member", None)),
                fields=["study", "stage", "id"],
                name="open_slots",
            ),
        ),
        migrations.AddIndex(
            model_name="slot",
            index=models.Index(
                condition=models.Q(("is_taken", False), ("member__isnull", False)),
                fields=["member", "stage", "rank"],
                name="dealt_slots",
            ),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(
                fields=("term", "stage", "position"), name="one_slot"
            ),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(
                fields=("term", "stage", "member"), name="one_slot_a_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_taken", False), ("member__isnull", False), _connector="OR"),
                name="taken_by_someone",
            ),
        ),
        migrations.AddIndex(
            model_name="judgement",
            index=models.Index(
                fields=["term", "stage", "status"], name="annotation__term_id_4d1220_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="judgement",
            index=models.Index(
                condition=models.Q(("status", "counted"), _negated=True),
                fields=["member", "status"],
                name="uncounted",
            ),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "superseded"), _negated=True),
                fields=("term", "stage", "member"),
                name="one_judgement_a_person",
            ),
        ),
        migrations.AddConstraint(
            model_name="judgement",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("stage", "rating"), ("value__range", (-10, 10))),
                    ("value__in", (0, 1)),
                    _connector="OR",
                ),
                name="judgement_in_range",
            ),
        ),
        migrations.AddConstraint(
            model_name="visit",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "open")), fields=("member",), name="one_open_visit"
            ),
        ),
    ]
