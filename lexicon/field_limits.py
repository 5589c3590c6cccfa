"""What may be typed about a release, on a page or through the API."""

from typing import Any

from django.core.validators import RegexValidator

from lexiwright.lexicons.releases.record import LICENCES
from studies.models.protocol import MOST_PEOPLE

LICENCE_CHOICES = [(key, name) for key, (name, _) in LICENCES.items()]
MOST_AUTHORS, LINE_LENGTH, TEXT_LENGTH = 100, 200, 5000
LEAST_RATINGS_RANGE: dict[str, Any] = {"min_value": 1, "max_value": MOST_PEOPLE}
is_doi = RegexValidator(
    r"^10\.[0-9]{4,9}(\.[0-9]+)?/[A-Za-z0-9:/_;.()\[\]-]+\Z", "A DOI looks like 10.5281/zenodo.123."
)
