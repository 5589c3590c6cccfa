import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lexicon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=160)),
                (
                    "checksum",
                    models.CharField(
                        help_text="Of terms, scores, categories and forms.", max_length=64
                    ),
                ),
                ("is_simulated", models.BooleanField(default=False)),
                (
                    "categories",
                    models.JSONField(default=list, help_text="The names that its entries use."),
                ),
                (
                    "origin",
                    models.JSONField(
                        default=dict, help_text="Where an imported or derived one is from."
                    ),
                ),
                ("negative", models.PositiveIntegerField()),
                ("neutral", models.PositiveIntegerField()),
                ("positive", models.PositiveIntegerField()),
                ("forms", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "is_draft",
                    models.BooleanField(
                        default=False, help_text="Its rows are still being written."
                    ),
                ),
                (
                    "created_by",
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
                        related_name="lexicons",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Finding",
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
                            ("duplicates", "Duplicates"),
                            ("conflicts", "Conflicting senses"),
                            ("unmatchable", "Can never match"),
                            ("left_out", "Removed by its authors"),
                        ],
                        max_length=12,
                    ),
                ),
                ("term", models.TextField()),
                ("detail", models.TextField()),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="findings",
                        to="lexicon.lexicon",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("notes", models.TextField(blank=True)),
                (
                    "has_examples",
                    models.BooleanField(help_text="In its files and on its public pages."),
                ),
                ("citation", models.JSONField()),
                ("protocol", models.JSONField()),
                ("amendments", models.JSONField()),
                ("funnel", models.JSONField()),
                ("reliability", models.JSONField()),
                ("methods", models.TextField()),
                (
                    "fingerprint",
                    models.CharField(help_text="Of what would make another differ.", max_length=64),
                ),
                (
                    "key",
                    models.CharField(help_text="Names its folder.", max_length=32, unique=True),
                ),
                ("files", models.JSONField(help_text="By name, each file's `sha256` and `bytes`.")),
                (
                    "lexicon",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="release",
                        to="lexicon.lexicon",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="releases",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "release",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="publication",
                        to="lexicon.release",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Withdrawal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("notice", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "lexicon",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="withdrawal",
                        to="lexicon.lexicon",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("term", models.CharField(max_length=120)),
                ("score", models.FloatField()),
                ("categories", models.JSONField(default=list)),
                (
                    "forms",
                    models.JSONField(
                        default=list, help_text="Other spellings that take this score."
                    ),
                ),
                ("ratings", models.PositiveSmallIntegerField(null=True)),
                (
                    "spread",
                    models.FloatField(
                        help_text="The ratings' sample standard deviation.", null=True
                    ),
                ),
                ("ci_low", models.FloatField(null=True)),
                ("ci_high", models.FloatField(null=True)),
                (
                    "ci_level",
                    models.FloatField(help_text="The level that the interval reaches.", null=True),
                ),
                ("count", models.PositiveBigIntegerField(help_text="In the corpus.", null=True)),
                ("example", models.JSONField(null=True)),
                (
                    "trail",
                    models.JSONField(
                        help_text="What each stage made of it, without names.", null=True
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="lexicon.lexicon",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("lexicon", "term"), name="one_entry")
                ],
            },
        ),
        migrations.CreateModel(
            name="Omission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("term", models.CharField(max_length=120)),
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
                        max_length=12,
                    ),
                ),
                ("score", models.FloatField(null=True)),
                ("count", models.PositiveBigIntegerField(null=True)),
                ("example", models.JSONField(null=True)),
                ("trail", models.JSONField()),
                (
                    "lexicon",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="omissions",
                        to="lexicon.lexicon",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["lexicon", "state", "term"], name="lexicon_omi_lexicon_f02794_idx"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("lexicon", "term"), name="one_omission")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="release",
            constraint=models.UniqueConstraint(fields=("study", "version"), name="one_version"),
        ),
    ]
