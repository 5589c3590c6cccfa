from django.apps import AppConfig
from django.urls import register_converter


class StudiesConfig(AppConfig):
    name = "studies"

    def ready(self) -> None:
        from studies.converters import StageConverter

        register_converter(StageConverter, "stage")
