"""How the layers above learn of changes here. A change is sent with `study`, inside its lock."""

from django.dispatch import Signal

study_created = Signal()
roles_changed = Signal()
"""Also sent when a rater's group or pay changes."""
protocol_changed = Signal()
dimension_changed = Signal()
"""Sent with `actor` and the dimension `before`. A receiver may answer with a list of sentences."""
language_changed = Signal()
"""Sent with `actor`. A receiver may answer with a list of sentences."""
member_admitted = Signal()
"""Sent with `request` and `member`, outside the lock. A receiver may refuse the request."""
study_deleted = Signal()
"""Sent with the `deletion`, before anything has gone. A receiver may add to its citations."""
removing_leftovers = Signal()
"""Sent outside the lock. A receiver removes the rows and files that a deleted thing has left."""
