import pytest

from studies import protocol
from studies.errors import Refused


def test_a_stage_freezes_its_settings_at_its_first_judgement(team):
    protocol.edit_protocol(team.admin, {"ratings_per_term": 3})
    team.add("weak", screened=True)
    team.rate("weak", [-0.5, -0.3])
    protocol.edit_protocol(team.admin, {"votes_per_word": 3})
    with pytest.raises(Refused, match="Give a reason"):
        protocol.edit_protocol(team.admin, {"ratings_per_term": 2})
    assert team.term("weak").state == "rating"

    protocol.edit_protocol(team.admin, {"ratings_per_term": 2}, "The money ran out.")
    assert team.term("weak").state == "ready"
    assert team.study.audit_entries.get(action=protocol.AMENDED).details == {
        "changes": {"ratings_per_term": {"from": 3, "to": 2}},
        "reason": "The money ran out.",
    }


def test_saving_the_form_unchanged_amends_nothing(team):
    team.ready(weak=-0.5)
    form = {
        field: value.replace("\n", "\r\n") if isinstance(value, str) else value
        for field, value in protocol.snapshot(team.study).items()
        if value is not None
    }
    entries = team.study.audit_entries.count()
    assert team.client(team.admin).post(team.url("protocol"), form).status_code == 302
    assert team.study.audit_entries.count() == entries


@pytest.mark.parametrize(
    "values", [{"votes_to_keep": 5}, {"ratings_per_term": 0}, {"piece_rate": -1}, {"currency": "$"}]
)
def test_an_impossible_protocol_is_refused(team, values):
    before = protocol.snapshot(team.study)
    with pytest.raises(Refused):
        protocol.edit_protocol(team.admin, values)
    assert protocol.snapshot(team.study) == before


def test_a_currency_may_be_typed_in_lower_case(team):
    form = {name: value for name, value in protocol.snapshot(team.study).items() if value}
    team.client(team.admin).post(team.url("protocol"), form | {"currency": "eur"})
    assert team.study.currency == "EUR"
