"""What an installation knows of itself."""

from django.db import models


class Process(models.Model):
    """A process's sign of life."""

    class Kind(models.TextChoices):
        WEB = "web"
        WORKER = "worker"
        SCHEDULER = "scheduler"

    name = models.CharField(max_length=300, primary_key=True, help_text="Its host and its id.")
    kind = models.CharField(max_length=10, choices=Kind)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Installation(models.Model):
    """One row, which the server writes when it starts."""

    key_digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "This installation"
