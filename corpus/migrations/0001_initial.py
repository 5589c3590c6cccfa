import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Extraction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_current", models.BooleanField(default=False)),
                (
                    "key",
                    models.CharField(
                        help_text="Names its files in each chunk's folder.", max_length=16
                    ),
                ),
                ("pipeline", models.CharField(max_length=200)),
                ("concepts_checksum", models.CharField(max_length=64)),
                ("corpus_checksum", models.CharField(max_length=64)),
                ("words", models.PositiveBigIntegerField()),
                ("phrases", models.PositiveBigIntegerField()),
                ("months", models.JSONField(help_text="Phrases in each month.")),
                (
                    "suggestions",
                    models.JSONField(help_text="Frequent noun phrases, each with its count."),
                ),
                (
                    "set_aside",
                    models.JSONField(
                        help_text="Words that only name a kind or a deed, with counts."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="studies.job",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extractions",
                        to="studies.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Candidate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("term", models.CharField(max_length=200)),
                ("count", models.PositiveBigIntegerField()),
                ("is_concept", models.BooleanField()),
                ("parts_of_speech", models.JSONField()),
                ("forms", models.JSONField()),
                ("concepts", models.JSONField()),
                ("examples", models.JSONField()),
                ("contexts", models.JSONField()),
                (
                    "extraction",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="corpus.extraction",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32, unique=True)),
                ("name", models.CharField(max_length=255)),
                ("size", models.PositiveBigIntegerField()),
                ("is_imported", models.BooleanField(default=False)),
                ("documents", models.PositiveBigIntegerField(default=0)),
                ("words", models.PositiveBigIntegerField(default=0)),
                ("duplicates", models.PositiveBigIntegerField(default=0)),
                ("filtered", models.PositiveBigIntegerField(default=0)),
                ("rejected", models.PositiveBigIntegerField(default=0)),
                ("first_rejects", models.JSONField(default=list)),
                ("months", models.JSONField(default=dict, help_text="Documents in each month.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="upload",
                        to="studies.job",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uploads",
                        to="studies.study",
                    ),
                ),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="studies.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "place",
                    models.CharField(help_text="Its folder, within the study's.", max_length=120),
                ),
                (
                    "checksum",
                    models.CharField(help_text="Of its documents' fingerprints.", max_length=64),
                ),
                ("documents", models.PositiveIntegerField()),
                ("words", models.PositiveIntegerField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="corpus.upload",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Concept",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("term", models.CharField(max_length=200)),
                (
                    "polarity",
                    models.SmallIntegerField(choices=[(1, "good"), (-1, "bad"), (0, "neutral")]),
                ),
                (
                    "is_default",
                    models.BooleanField(default=False, help_text="As shipped, so model-labelled."),
                ),
                (
                    "study",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="concepts",
                        to="studies.study",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("study", "term"), name="one_concept")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="extraction",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)),
                fields=("study",),
                name="one_current_extraction",
            ),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                fields=["extraction", "is_concept", "-count", "term"],
                name="corpus_cand_extract_d49a96_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="candidate",
            index=models.Index(
                fields=["extraction", "-count", "term", "is_concept"],
                name="corpus_cand_extract_00f936_idx",
            ),
        ),
        migrations.AddConstraint(
            model_name="candidate",
            constraint=models.UniqueConstraint(fields=("extraction", "term"), name="one_candidate"),
        ),
    ]
