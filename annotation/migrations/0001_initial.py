from decimal import Decimal

import django.db.models.deletion
from django.db import migrations, models

import studies.models.base


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("studies", "0001_initial"),
    ]

    operations = [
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
                            ("void", "The phrase that it showed has been replaced"),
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
                    "desk",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="annotation.desk",
                    ),
                ),
                (
                    "phrase",
                    models.ForeignKey(
                        db_index=False,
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
                ("amount", studies.models.base.MoneyField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "member",
                    models.ForeignKey(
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
            options={
                "abstract": False,
            },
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
                    "state",
                    models.CharField(
                        choices=[
                            ("screening", "In screening"),
                            ("dropped", "Screened out"),
                            ("needs_phrase", "Needs a phrase"),
                            ("rating", "In rating"),
                            ("review", "In review"),
                            ("removed", "Removed in review"),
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
                        db_index=False,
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
                        db_index=False,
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
        migrations.AddIndex(
            model_name="term",
            index=models.Index(fields=["study", "state"], name="annotation__study_i_424711_idx"),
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
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "void"), _negated=True),
                fields=("term", "desk"),
                name="one_task_a_person",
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
    ]
