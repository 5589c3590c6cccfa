from importlib import import_module

from django.apps import AppConfig


class LexiconConfig(AppConfig):
    name = "lexicon"

    def ready(self) -> None:
        import_module("lexicon.releases")
