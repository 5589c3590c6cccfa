from importlib import import_module

from django.apps import AppConfig


class CorpusConfig(AppConfig):
    name = "corpus"

    def ready(self) -> None:
        from corpus import concepts
        from studies import signals

        signals.study_created.connect(concepts.on_study_created)
        for job in ("importing", "extracting"):
            import_module(f"corpus.jobs.{job}")
