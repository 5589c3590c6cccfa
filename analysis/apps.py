from importlib import import_module

from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        for module in ("jobs", "evaluation_job", "trained.jobs", "aspect.word_suggestions"):
            import_module(f"analysis.{module}")
