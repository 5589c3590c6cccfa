from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import studies.models.base
import studies.models.studies


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key_digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Process",
            fields=[
                (
                    "name",
                    models.CharField(
                        help_text="Its host and its id.",
                        max_length=300,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("web", "Web"), ("worker", "Worker"), ("scheduler", "Scheduler")],
                        max_length=10,
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "votes_per_word",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Authors who screen each word",
                    ),
                ),
                (
                    "votes_to_keep",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Yes votes that keep a word",
                    ),
                ),
                (
                    "collect_every_vote",
                    models.BooleanField(
                        default=False,
                        help_text="Screening and review stop once the outcome is certain, which gives the same lexicon for less work. Tick this to collect the remaining votes and verdicts too.",
                    ),
                ),
                (
                    "screening_instructions",
                    models.TextField(
                        default="Say yes if the word can tell a reader that something in the economy is going well or badly. Say no if it only names or classifies things.",
                        max_length=20000,
                    ),
                ),
                (
                    "ratings_per_term",
                    models.PositiveSmallIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Annotators who rate each term",
                    ),
                ),
                (
                    "adaptive_rating",
                    models.BooleanField(
                        default=False,
                        help_text="Stop after three or more ratings where people agree, and take the full number where they do not.",
                    ),
                ),
                (
                    "rating_instructions",
                    models.TextField(
                        default="Read the phrase and look at the highlighted word. Does the word describe a good or a bad outcome for the thing that the phrase is about?\n\nChoose a score below 0 for a bad outcome and above 0 for a good one. The stronger the word, the nearer the end of the scale. Choose 0 if it is neither.",
                        max_length=20000,
                    ),
                ),
                (
                    "negative_label",
                    models.CharField(
                        default="Very negative", max_length=40, verbose_name="Label at −1"
                    ),
                ),
                (
                    "positive_label",
                    models.CharField(
                        default="Very positive", max_length=40, verbose_name="Label at +1"
                    ),
                ),
                (
                    "dispute_percent",
                    models.PositiveSmallIntegerField(
                        default=20,
                        help_text="A term is disputed when at least this share of its ratings is positive and at least this share is negative.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="Dispute threshold, in percent",
                    ),
                ),
                (
                    "reviewers_per_term",
                    models.PositiveSmallIntegerField(
                        default=5,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Authors who review each disputed term",
                    ),
                ),
                (
                    "review_instructions",
                    models.TextField(
                        default="Annotators disagreed on whether this term is good or bad. Flag it if its sign depends on the context, or if the median misleads. One flag removes it from the lexicon.",
                        max_length=20000,
                    ),
                ),
                (
                    "qualification_percent",
                    models.PositiveSmallIntegerField(
                        default=80,
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="Qualification pass mark, in percent",
                    ),
                ),
                (
                    "check_percent",
                    models.PositiveSmallIntegerField(
                        default=8,
                        help_text="Gold terms and attention checks, until a person has met them all.",
                        validators=[django.core.validators.MaxValueValidator(50)],
                        verbose_name="Hidden checks, in percent of tasks",
                    ),
                ),
                (
                    "quota",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Leave this empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="Most ratings by one person",
                    ),
                ),
                (
                    "piece_rate",
                    studies.models.base.MoneyField(
                        default=Decimal("0.03"),
                        help_text="A change applies to terms handed out from then on.",
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="Pay per rating",
                    ),
                ),
                (
                    "budget",
                    studies.models.base.MoneyField(
                        blank=True,
                        help_text="Earnings never pass it. 2% is kept back to pay for work that arrives late. Leave this empty for no limit.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
                (
                    "hourly_floor",
                    studies.models.base.MoneyField(
                        default=Decimal("12"),
                        help_text="Real hourly pay is shown beside it.",
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="Least fair pay per hour",
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        default="USD",
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}$", "Use a code of three capitals, such as EUR."
                            )
                        ],
                    ),
                ),
                (
                    "lease_minutes",
                    models.PositiveSmallIntegerField(
                        default=20,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1440),
                        ],
                        verbose_name="Minutes before abandoned work goes to someone else",
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("description", models.TextField(blank=True, max_length=2000)),
                ("is_simulated", models.BooleanField(default=False)),
                ("open_stages", models.JSONField(blank=True, default=list)),
                (
                    "begun_stages",
                    models.JSONField(blank=True, default=list, help_text="Those with a judgement."),
                ),
                (
                    "consent_version",
                    models.PositiveIntegerField(default=0, help_text="0 while there is none."),
                ),
                (
                    "recruits_crowd",
                    models.BooleanField(default=False, help_text="It has an open crowd link."),
                ),
                (
                    "min_count",
                    models.PositiveBigIntegerField(
                        blank=True, help_text="The applied cut.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "email",
                    models.EmailField(max_length=254, unique=True, verbose_name="e-mail address"),
                ),
                ("name", models.CharField(max_length=120)),
                ("is_active", models.BooleanField(default=True)),
                (
                    "is_owner",
                    models.BooleanField(default=False, help_text="Set up this installation."),
                ),
                ("is_simulated", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_owner", True)),
                        fields=("is_owner",),
                        name="one_owner",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pseudonym",
                    models.CharField(
                        default=studies.models.studies.new_pseudonym, max_length=20, unique=True
                    ),
                ),
                ("is_admin", models.BooleanField(default=False)),
                ("is_author", models.BooleanField(default=False)),
                ("is_annotator", models.BooleanField(default=False)),
                ("is_researcher", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="members",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=40)),
                ("title", models.CharField(max_length=300)),
                (
                    "lane",
                    models.CharField(
                        blank=True, help_text="Jobs in a lane run in turn.", max_length=20
                    ),
                ),
                ("parameters", models.JSONField(default=dict)),
                ("plan", models.JSONField(default=dict)),
                ("result", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("progress", models.FloatField(default=0)),
                ("pieces", models.PositiveIntegerField(default=0)),
                ("pieces_done", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "started_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="studies.member",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="jobs",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("email", models.EmailField(max_length=254)),
                ("roles", models.JSONField()),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action", models.CharField(max_length=60)),
                ("details", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="studies.member",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="audit_entries",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        choices=[("plan", "Plan"), ("work", "Work"), ("finish", "Finish")],
                        max_length=6,
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                ("piece", models.JSONField(null=True)),
                ("result", models.JSONField(null=True)),
                ("is_done", models.BooleanField(default=False)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("lease_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="studies.job",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_done", False)),
                        fields=["position", "id"],
                        name="steps_to_do",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("job", "phase", "position"), name="one_step")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("study", "user"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("is_annotator", False),
                    models.Q(("is_admin", False), ("is_author", False), ("is_researcher", False)),
                    _connector="OR",
                ),
                name="annotators_see_no_ratings",
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running"), models.Q(("lane", ""), _negated=True)),
                fields=("study", "lane"),
                name="one_running_job_per_lane",
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("study", "email"), name="one_invitation"),
        ),
    ]
