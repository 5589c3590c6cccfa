"""What every API route shares: study roles, errors and jobs."""

from typing import Any

from rest_framework import exceptions, serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from formats.errors import InputError
from studies.access import admit
from studies.errors import Refused
from studies.jobs import control
from studies.models import Job, Member, Role


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused | InputError):
        return Response({"detail": str(error)}, status=400)
    return exception_handler(error, context)


class StudyAPIView(GenericAPIView):
    roles: tuple[Role, ...]
    member: Member

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.member = admit(request._request, kwargs["slug"], self.roles)

    def read(self, serializer: type[serializers.BaseSerializer]) -> Any:
        """The request's body, checked."""
        sent = serializer(data=self.request.data)
        sent.is_valid(raise_exception=True)
        return sent.validated_data

    def page_of(self, rows: Any, serializer: type[serializers.BaseSerializer]) -> Response:
        listed = serializer(self.paginate_queryset(rows), many=True)
        return self.get_paginated_response(listed.data)


class JobSerializer(serializers.ModelSerializer):
    time_left = serializers.DurationField(read_only=True, allow_null=True)

    class Meta:
        model = Job
        fields = ["id", "kind", "title", "state", "progress", "time_left", "error", "result"]


class JobView(StudyAPIView):
    roles = (Role.ADMIN, Role.RESEARCHER)

    def get(self, request: Request, slug: str, pk: int) -> Response:
        job = control.visible_jobs(self.member).filter(pk=pk).first()
        if job is None:
            raise exceptions.NotFound
        return Response(JobSerializer(job).data)
