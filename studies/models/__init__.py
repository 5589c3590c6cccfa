from studies.models.accounts import ApiToken, User
from studies.models.jobs import Job, Step, Worker
from studies.models.protocol import Protocol, Stage
from studies.models.studies import AuditEntry, Invitation, Member, Role, Study

__all__ = [
    "ApiToken",
    "AuditEntry",
    "Invitation",
    "Job",
    "Member",
    "Protocol",
    "Role",
    "Stage",
    "Step",
    "Study",
    "User",
    "Worker",
]
