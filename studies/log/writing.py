"""Writing the log's entries as sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from string import Formatter
from typing import Any

from lexiwright.languages import LANGUAGES
from lexiwright.wording import counted, listed
from studies import protocol
from studies.log.sentences import ABOUT_ONESELF, SENTENCES
from studies.models import AuditEntry, Member, Study
from studies.money import money

# A longer value, such as a stage's instructions, would bury the sentence.
LONGEST_VALUE = 60
_CLAUSES = re.compile(r"\[([^]]*)]|([^[]+)")
_FIELDS = re.compile(r"{(\w+)(:unless)?")


def names_in(study: Study, entries: Iterable[AuditEntry]) -> dict[str, str]:
    """Give, by pseudonym, the present name of each person in these entries.

    The log stores no name, so an erased person has only their pseudonym. Namesakes get theirs too.
    """
    named = {who for each in entries for who in (each.actor.pseudonym, each.details.get("person"))}
    members = list(study.members.filter(pseudonym__in=named - {None}).select_related("user"))
    alike = study.members.filter(user__name__in={str(each) for each in members})
    bearers = Counter(alike.values_list("user__name", flat=True))
    return {each.pseudonym: _name(each, bearers) for each in members}


def _name(member: Member, bearers: Counter[str]) -> str:
    return f"{member} ({member.pseudonym})" if bearers[str(member)] > 1 else str(member)


def rewritten_texts(entry: AuditEntry) -> dict[str, dict[str, str]]:
    """Give, by setting, the changes of a protocol's texts that are too long for the sentence."""
    changes = _in_order(entry.details.get("changes", {}))
    return {protocol.label(field): change for field, change in changes if _is_long(change)}


def _is_long(change: Mapping[str, Any]) -> bool:
    return any(len(str(value)) > LONGEST_VALUE for value in change.values())


class Writer(Formatter):
    """This writes one study's entries. Whoever is not in `names` goes by their pseudonym."""

    def __init__(self, currency: str, names: Mapping[str, str] | None = None) -> None:
        self.currency, self.names = currency, names or {}

    def actor(self, entry: AuditEntry) -> str:
        """Name whoever made the entry."""
        return self.format_field(entry.actor.pseudonym, "name")

    def deed(self, entry: AuditEntry) -> str:
        """Write the rest of the entry's sentence, which follows the actor's name."""
        details, sentence = entry.details, SENTENCES.get(entry.action)
        if sentence is None:
            return f"{entry.action[:1].lower()}{entry.action[1:]}."
        if details.get("person") == entry.actor.pseudonym:
            sentence = ABOUT_ONESELF.get(entry.action, sentence)
        kept = (
            always or (optional if _applies(optional, details) else "")
            for optional, always in _CLAUSES.findall(sentence)
        )
        deed = self.vformat("".join(kept), (), details)
        return deed if deed.endswith((".", ".”", "?”", "!”")) else f"{deed}."

    def format_field(self, value: Any, format_spec: str) -> str:
        """Write a detail in the way that follows its colon. A noun's spaces are underscores."""
        match [word.replace("_", " ") for word in format_spec.split()]:
            case []:
                return str(value)
            case ["if" | "unless"]:
                return ""
            case ["either", if_true, if_false]:
                return if_true if value else if_false
            case ["name"]:
                return self.names.get(value, value)
            case ["number"]:
                return f"{value:,}"
            case ["count", *nouns]:
                return counted(value, *nouns)
            case ["money"]:
                return money(Decimal(value), self.currency)
            case ["list"]:
                return listed(value)
            case ["roles"]:
                return listed(f"{'an' if role[0] in 'aeiou' else 'a'} {role}" for role in value)
            case ["quoted"]:
                return listed(f"“{each}”" for each in value)
            case ["places"]:
                return listed(f"{places} for “{group}”" for group, places in _in_order(value))
            case ["change"]:
                return f"from {_plain(value['from'])} to {_plain(value['to'])}"
            case ["languages"]:
                return f"from {LANGUAGES[value['from']]} to {LANGUAGES[value['to']]}"
            case ["settings"]:
                return "; ".join(self._setting(*each) for each in _in_order(value))
        raise ValueError(f"No detail is written as {format_spec!r}.")

    def _setting(self, field: str, change: Mapping[str, Any]) -> str:
        how = "was rewritten" if _is_long(change) else f"went {self.format_field(change, 'change')}"
        return f"“{protocol.label(field)}” {how}"


def _in_order(stored: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """PostgreSQL does not keep the order of a JSON object's keys."""
    return sorted(stored.items())


def _applies(clause: str, details: Mapping[str, Any]) -> bool:
    return all(bool(details.get(name)) != bool(unless) for name, unless in _FIELDS.findall(clause))


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "nothing" if value in (None, "") else str(value)
