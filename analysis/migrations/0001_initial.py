import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("lexicon", "0001_initial"),
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=40)),
                ("parameters", models.JSONField()),
                ("is_simulated", models.BooleanField(default=False)),
                (
                    "edits",
                    models.JSONField(
                        default=dict, help_text="Names of topics, or words dropped, since."
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="analysis",
                        to="studies.job",
                    ),
                ),
                ("lexicons", models.ManyToManyField(related_name="analyses", to="lexicon.lexicon")),
                (
                    "repeats",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="analysis.analysis",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="analyses",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LabelledSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("checksum", models.CharField(help_text="Of its texts and labels.", max_length=64)),
                ("texts", models.PositiveIntegerField()),
                ("reading", models.TextField(help_text="How its file was understood.")),
                ("is_removed", models.BooleanField(default=False)),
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
                        related_name="labelled_sets",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                (
                    "origin",
                    models.CharField(help_text="Its file, or how it was derived.", max_length=400),
                ),
                ("frequency", models.CharField(max_length=10)),
                ("checksum", models.CharField(help_text="Of its dates and values.", max_length=64)),
                ("observations", models.PositiveIntegerField()),
                ("first", models.CharField(max_length=10)),
                ("last", models.CharField(max_length=10)),
                ("is_binary", models.BooleanField()),
                ("is_removed", models.BooleanField(default=False)),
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
                        related_name="series",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WordListVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "entries",
                    models.JSONField(help_text="Each word, its list and its parts of speech."),
                ),
                (
                    "concepts",
                    models.JSONField(
                        help_text="Each term, its polarity and whether it is as shipped."
                    ),
                ),
                ("change", models.CharField(max_length=300)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "created_by",
                    models.ForeignKey(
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
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="word_list_versions",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "constraints": [
                    models.UniqueConstraint(fields=("study", "number"), name="one_list_version")
                ],
            },
        ),
        migrations.CreateModel(
            name="WordSuggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("word", models.CharField(max_length=80)),
                ("kind", models.CharField(max_length=20)),
                ("parts", models.CharField(max_length=40)),
                ("source", models.CharField(max_length=20)),
                ("reason", models.TextField()),
                (
                    "rank",
                    models.PositiveIntegerField(
                        help_text="Among its source's suggestions for its list."
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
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
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="word_suggestions",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "ordering": ["rank", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("study", "word", "kind"), name="one_word_suggestion"
                    )
                ],
            },
        ),
    ]
