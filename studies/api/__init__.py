"""What every API route shares, and the routes for accounts, studies, people and jobs."""

from studies.api.frame import APIRoute, Filters, Strict, StudyAPIView, handle_exception
from studies.api.jobs import JobSerializer

__all__ = ["APIRoute", "Filters", "JobSerializer", "Strict", "StudyAPIView", "handle_exception"]
