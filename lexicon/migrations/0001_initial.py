import django.db.models.deletion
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
                    models.CharField(help_text="Of its terms, scores and forms.", max_length=64),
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
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
                (
                    "forms",
                    models.JSONField(
                        default=list, help_text="Other spellings that take this score."
                    ),
                ),
                ("categories", models.JSONField(default=list)),
                ("ratings", models.PositiveSmallIntegerField(null=True)),
                ("example", models.JSONField(null=True)),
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
                ("protocol", models.JSONField()),
                (
                    "omitted",
                    models.JSONField(help_text="How many terms were left out, by their state."),
                ),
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
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("study", "version"), name="one_version")
                ],
            },
        ),
    ]
