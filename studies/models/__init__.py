from studies.models.accounts import ApiToken, Attempt, User
from studies.models.jobs import Job, Process, Step
from studies.models.protocol import Protocol, Stage
from studies.models.studies import AuditEntry, Invitation, Member, Role, Study

__all__ = [
    "ApiToken",
    "Attempt",
    "AuditEntry",
    "Invitation",
    "Job",
    "Member",
    "Process",
    "Protocol",
    "Role",
    "Stage",
    "Step",
    "Study",
    "User",
]
