"""Errors that pages, the API, jobs and commands each show in their own way."""


class Refused(Exception):
    """An action that the study's rules do not allow. The message is for the person who asked."""
