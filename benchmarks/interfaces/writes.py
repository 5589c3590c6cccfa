"""Timing every route that changes something, with inputs that grow with the study."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from analysis.shared.charts.responses import chart_names
from analysis.words.gaps import missing_words
from annotation.pay.ledger import add_entry
from annotation.raters.model_ratings import MOST_AT_ONCE, terms_for
from annotation.vendors.task_sheets import task_sheet
from benchmarks.interfaces.files import CORPUS
from benchmarks.interfaces.reads import time_reads
from benchmarks.interfaces.scenes import simulated_predictions
from benchmarks.interfaces.stopwatch import Stopwatch
from corpus.queries import candidates_of
from harness.services import wait_until
from studies import people, protocol
from studies.accounts import users
from studies.models import Job, Member, Role, Stage, Study

# These read the terms that are in rating, of which a finished study has few.
IN_MID_RATING = (
    "study",
    "terms",
    "pay",
    "task-sheet",
    "api-overview",
    "api-estimate",
    "plan",
    "api-plan",
    "api-progress",
)
ANSWERS = {Stage.SCREENING: "yes", Stage.RATING: 0.3, Stage.REVIEW: "keep"}
LONGEST_JOB_SECONDS = 900


class Writes:
    """The steps run in order, since some use up what the earlier ones need."""

    def __init__(self, watch: Stopwatch, data: Path, report: Callable[[Any], None]) -> None:
        self.watch, self.scene, self.data, self.report = watch, watch.scene, data, report
        self.values, self.study = self.scene.values, self.scene.study
        self.many = max(10, self.study.terms.count() // 12)

    def run(self) -> None:
        """Time every route that changes something."""
        self.work()
        self.accounts()
        self.onboarding()
        self.annotators()
        self.raters()
        self.lexicons()
        self.word_lists()
        self.analyses()
        self.standing_indices()
        self.releases()
        self.terms()
        self.sentences()
        self.authors()
        self.amendments()
        self.corpus()
        self.send("api-withdraw-release", {"notice": "Timed"})
        self.endings()
        for name, route in self.watch.routes.items():
            if route.method != "get" and name not in self.watch.timed:
                self.send(name)

    def send(
        self,
        name: str,
        body: dict[str, Any] | None = None,
        *,
        file: tuple[str, Any] | None = None,
        method: str = "",
        by: Member | None = None,
        note: str = "",
        waits: bool = True,
        statuses: tuple[int, ...] = (),
        **arguments: Any,
    ) -> Any:
        """Time a request. `done_ms` includes the jobs that it starts, unless `waits` is off."""
        watch, route = self.watch, self.watch.routes[name]
        address = self.scene.address(name, route, **arguments)
        is_api = address.startswith("/api/")
        sent: Any = {"json": body} if is_api and not file else {"data": body}
        sent |= {"files": {"file": file}} if file else {}
        method = method or ("post" if route.method == "get" else route.method)
        statuses = statuses or ((200, 201, 202, 204) if is_api else (302,))
        jobs = self.study.jobs.filter(pk__gt=self.study.jobs.latest("pk").pk)
        with watch.rater.rating() as ratings:
            cpu, began = watch.cpu_ms(), time.perf_counter()
            response, milliseconds = watch.send(
                name, address, statuses, method=method, by=by, **sent
            )
            if waits:
                active = jobs.filter(state__in=Job.ACTIVE)
                wait_until(lambda: not active.exists(), LONGEST_JOB_SECONDS)
            done = round(1000 * (time.perf_counter() - began))
        watch.faults += [f"{name}: {job.error}" for job in jobs.filter(state=Job.State.FAILED)]
        self.report(
            {
                "name": " ".join(filter(None, [name, method.upper(), note])),
                "kind": "action",
                "ms": milliseconds,
                "done_ms": done if waits else None,
                "cpu_ms": watch.cpu_ms() - cpu,
                "rating_waited_ms": round(1000 * max(ratings, default=0)),
            }
        )
        return response.json() if is_api and response.content and response.ok else {}

    def file(self, name: str) -> tuple[str, bytes]:
        """Give a file of the data folder, as an upload."""
        return Path(name).name, (self.data / name).read_bytes()

    def new_words(self, stem: str, count: int) -> list[str]:
        """Invent words that the study does not have."""
        return [f"{stem}{number}" for number in range(count)]

    def work(self) -> None:
        """Time claims and answers in each stage."""
        for stage, value in ANSWERS.items():
            name = f"api-work {stage}"
            for card in self.send(name, {}, note="first claim").get("cards", [])[:1]:
                action = {"task": card["task"], "turn": card["turn"], "value": value}
                self.send(name, {"actions": [action]}, note="answer")
        self.send("api-agree", {"version": self.study.consent_version})
        self.send("take-a-break")
        self.send("set-stage", {"open": "on"})
        self.send("api-stage", {"is_open": True})

    def accounts(self) -> None:
        """Time changes to accounts and tokens."""
        admin: Any = self.scene.admin
        self.send("api-studies new", {"name": "Another"})
        # The scene's own study has judgements, which fix its dimension.
        new = Study.objects.latest("pk").slug
        self.send("api-dimension set", {"dimension": "stance"}, slug=new)
        self.send("dimension", {"dimension": "uncertainty"}, slug=new)
        self.send("api-path", {"rated_by": "crowd"}, slug=new)
        self.send("path", {"words_from": "word-list", "rated_by": "authors"}, slug=new)
        self.send("api-language", {"language": "de"}, slug=new)
        self.send("language", {"language": "fr"}, slug=new)
        self.send("revoke-token")
        users.create_token(admin.user, "Another")
        self.send("api-token", pk=admin.user.tokens.latest("pk").pk)
        self.send("renew-invitation")
        self.send("revoke-invitation", pk=self.study.invitations.latest("pk").pk)
        emails = [f"{name}@example.invalid" for name in self.new_words("guest", 100)]
        self.send("api-invitations", {"emails": emails, "roles": ["annotator"]}, note="100 people")
        self.send("api-invitation", pk=self.study.invitations.latest("pk").pk)
        [secret] = people.invite(admin, emails[:1], ["annotator"]).values()
        self.send("api-join", {"secret": secret, "name": "Guest", "password": "an uncommon phrase"})
        self.send("sign-out", by=self.scene.researcher)

    def onboarding(self) -> None:
        """Time changes to consent, checks and crowd links."""
        self.send("api-crowd-link", {"name": "Renamed"})
        self.send("api-check")
        consent = self.study.consents.latest("version")
        self.send("api-consent publish", {"text": consent.text})

    def annotators(self) -> None:
        """Time what admins do to annotators and their pay."""
        admin, (busiest, _, leaving, erased, *_) = self.scene.admin, self.scene.annotators
        self.send("api-limits", {"is_paused": False, "quota": 10**6})
        self.send("set-excluded", {"exclude": "on"}, note="exclude")
        self.send("api-exclusion", {"is_excluded": False}, note="reinstate")
        bonus = {"kind": "bonus", "amount": "1.00", "note": "Thanks"}
        self.send("api-ledger add", {"pseudonym": busiest.pseudonym, **bonus})
        self.send("make-payout")
        add_entry(admin, busiest, "bonus", self.study.piece_rate, "Thanks")
        self.send("api-payouts")
        crowd = self.study.participants.earliest("pk").member
        self.send("change-identity", pseudonym=crowd.pseudonym)
        self.send("api-identity", pseudonym=erased.pseudonym)
        self.send("api-withdraw", by=leaving)

    def raters(self) -> None:
        """Time changes to groups, and the declaring of models and posting of their ratings."""
        rater = self.scene.annotators[0]
        self.send("api-person change", {"group": "experts"})
        for places in ({"experts": 1}, {}):
            self.send("api-group-places", {"places": places}, note=f"{len(places)} groups")
        self.send("declare-model", {"name": "Timed"}, pseudonym=rater.pseudonym)
        self.send("api-declare-model", method="delete", pseudonym=rater.pseudonym)
        model = self.send("api-models add", {"name": "Timed model"})["pseudonym"]
        terms = terms_for(self.study.members.get(pseudonym=model))[:MOST_AT_ONCE]
        ratings = [{"term": term.text, "rating": 0.3} for term in terms]
        note = f"{len(ratings)} ratings"
        self.send("api-model-ratings", {"ratings": ratings}, note=note, pseudonym=model)

    def lexicons(self) -> None:
        """Time the importing and removing of lexicons."""
        self.send("lexicons import", file=self.file("lexicons/original/HIV-4.csv"))
        self.send("add-forms")
        self.send("remove-lexicon", pk=self.study.lexicons.latest("pk").pk)
        words = self.new_words("entry", 6 * self.many)
        table = "term,score\nslump,-0.5\n" + "".join(f"{word},0.5\n" for word in words)
        added = self.send("api-lexicons import", file=("l.csv", table), note=f"{len(words)} terms")
        self.send("api-lexicon remove", pk=added["id"])
        text = {"text": "Demand was weak, but exports improved. " * 100}
        self.send("api-score", text | {"lexicon": self.values["scoring lexicon"]})

    def word_lists(self) -> None:
        """Time changes to the aspect measure's word lists."""
        self.send("word-lists import", file=("w.csv", "word,list\nzoom,rise\n"))
        self.send("edit-listed-word", {"word": "whoosh", "list": "rise"})
        self.send("api-word-lists save", {"words": [{"word": "crater", "list": "fall"}]})
        self.send("api-remove-listed-word", {"word": "whoosh", "list": "rise"})
        self.send("decide-word-suggestion")
        self.study.word_suggestions.update(state="waiting")
        self.send("api-word-suggestion", {"accept": True})
        self.send("restore-word-lists")
        self.send("restore-default-word-lists")
        self.send("api-word-list-version restore")

    def analyses(self) -> None:
        """Time the starting of analyses."""
        self.send("chart-pessimism")
        index = self.study.analyses.latest("pk").pk
        self.send("analysis-again", pk=index)
        self.send("api-analysis-again", pk=index)
        self.send("analysis-robustness", pk=index)
        self.send("api-analysis-robustness", pk=index)
        self.send("api-series-list", file=self.file("series/DJIA.csv"))
        self.send("api-derive-series", {"operation": "difference", "first": self.values["series"]})
        self.send("api-topic", {"name": "Renamed"})
        self.send("api-save-dictionary", {})
        self.send("api-screen-dictionary")
        names = chart_names(self.study.analyses.get(pk=self.values["uncertainty"]))
        self.send("save-indices", {"name": names[:1]})
        self.send("api-save-indices", {"names": names[-1:]})
        drifted = self.study.analyses.get(pk=self.values["drift"]).record["drifted"]
        self.send("rate-drifted", {"word": drifted[:1]})
        self.send("api-rate-drifted", {})
        changed = self.study.analyses.get(pk=self.values["calibrated"]).record["changed"]
        self.send("send-changes", {"word": changed[:1]})
        self.send("api-send-changes", {})
        self.send("remove-predictions")
        texts = self.study.labelled_sets.get(pk=self.values["labelled set"]).texts
        given = self.send("api-predictions-list", file=("more.csv", simulated_predictions(texts)))
        self.send("api-predictions", pk=given["id"])
        self.send("remove-labelled-set")
        added = self.send("api-labelled-sets", file=self.file("labelled/financial_phrasebank.csv"))
        self.send("api-labelled-set", pk=added["id"])

    def standing_indices(self) -> None:
        """Time saving, updating, moving and deleting standing indices of the first release."""
        first = self.study.releases.earliest("version").lexicon_id
        for prefix in ("", "api-"):
            sent = {"name": f"Moved {prefix}", "parameters": {"lexicons": [first]}}
            saved = self.send("api-standing-indices", sent)["id"]
            self.send(f"{prefix}update-standing-index", pk=saved)
            self.send(f"{prefix}move-standing-index", pk=saved)
            self.send("api-standing-link", {}, method="put", pk=saved)
            self.send("revoke-standing-link", pk=saved)
            self.send("delete-standing-index", pk=saved)
        events = {"events": [{"label": "Recession", "start": "2007-12", "end": "2009-06"}]}
        for name in ("api-analysis-labels", "api-standing-labels"):
            self.send(name, events, method="patch")

    def releases(self) -> None:
        """Time releases and new rounds."""
        self.send("api-publish")
        approval = self.send("api-release-preview", {"notes": "Timed"})["approval"]
        self.send("api-releases new", {"notes": "Timed", "approval": approval})
        words = self.new_words("later", self.many // 4)
        self.send("api-round", {"words": words, "start": True}, note=f"{len(words)} words")

    def terms(self) -> None:
        """Time changes to terms and their phrases."""
        term = self.study.terms.get(pk=self.values["term"])
        self.send("strike", {"reason": "Timed"})
        self.send("api-strike")
        phrase = {"phrase": f"Orders were [{term}] too", "rate_again": True}
        self.send("api-term", phrase, method="patch")
        self.send("change-forms", {"add": "timedform"})
        self.send("api-term-forms change", {"remove": ["timedform"]})
        for card in self.send("api-phrase-checks take", {}).get("cards", [])[:1]:
            accepted = {"version": card["version"], "phrase": card["phrases"][0]["phrase"]}
            self.send("api-phrase-check", accepted, pk=card["id"])
            self.send("api-phrase-check", method="delete", pk=card["id"])
        for name, count in (("word-list", self.many // 4), ("api-word-list", self.many)):
            words = self.new_words(name.replace("-", ""), count)
            table = "term,phrase\n" + "".join(f"{word},Sales were {word}\n" for word in words)
            self.send(name, file=("words.csv", table), note=f"{len(words)} words")
        self.send("send-pairs", {"number": 50})
        self.send("api-pairs send", {"number": 500})
        counts = sorted(candidates_of(self.study).values_list("count", flat=True))
        self.send("apply-cut", {"min_count": counts[len(counts) // 5]}, note="lower")
        self.send("api-cut", {"min_count": counts[len(counts) // 4] + 1}, note="higher")
        lexicon = self.study.lexicons.get(pk=self.values["scoring lexicon"])
        self.send("screen-missing-words", {"word": [each.term for each in missing_words(lexicon)]})
        rows = [
            f"{term},vendor{n},-0.2\n" for term in task_sheet(self.study)["term"] for n in (1, 2)
        ]
        table = "term,rater,rating\n" + "".join(rows)
        note = f"{len(rows)} ratings"
        self.send("api-vendor-ratings", {"vendor": "Timed"}, file=("v.csv", table), note=note)
        self.send("api-vendor-file", pk=self.study.vendor_files.latest("pk").pk, note=note)

    def sentences(self) -> None:
        """Time drawing a round of sentences, ending it and opening it again."""
        drawn = self.send("api-sentence-rounds start", {"sentences": 1000}, note="1,000 sentences")
        number = self.study.jobs.get(pk=drawn["id"]).result["round"]
        self.send("end-sentence-round", number=number)
        for prefix in ("", "api-"):
            self.send(f"{prefix}reopen-sentence-round", number=number)
            self.send("api-end-sentence-round", number=number)

    def authors(self) -> None:
        """Time changes to who is an author."""
        newcomer, (first, second, *_) = self.scene.researcher, self.scene.authors
        self.send(
            "roles", {"roles": [Role.AUTHOR]}, pseudonym=newcomer.pseudonym, note="new author"
        )
        self.send("reassign", pseudonym=first.pseudonym)
        self.send("api-reassign", pseudonym=second.pseudonym)

    def amendments(self) -> None:
        """Time amendments, of which the second sends every term back to rating."""
        settings = protocol.snapshot(self.scene.study) | {"reason": "Timed"}
        form = {name: value for name, value in settings.items() if value not in (None, False)}
        self.send("protocol", form | {"reviewers_per_term": 4}, note="fewer reviewers")
        more = {"ratings_per_term": self.study.ratings_per_term + 1, "reason": "Timed"}
        self.send("api-protocol", more, method="patch", note="one more rating")
        for figures in time_reads(self.watch, IN_MID_RATING, ", all in rating"):
            self.report(figures)
        self.send("api-work rating", {}, by=self.scene.annotators[-1], note="all in rating")
        self.send("api-protocol", {"quota": 1}, method="patch", note="quota")
        for figures in time_reads(self.watch, ("study", "terms"), ", all stalled"):
            self.report(figures)

    def endings(self) -> None:
        """Time archiving and deleting. A large study's deletion has a benchmark of its own."""
        for name in ("delete-analysis", "api-analysis delete"):
            self.send(name, pk=self.study.analyses.filter(kind="robustness").latest("pk").pk)
        self.send("api-word-list-version delete", number=3)
        doomed = people.create_study(self.scene.admin.user, "Doomed").study
        self.send("set-archived", slug=doomed.slug)
        self.send("api-archive", {"is_archived": False}, slug=doomed.slug)
        self.send("api-delete-study confirm", {"name": doomed.name}, slug=doomed.slug)

    def corpus(self) -> None:
        """Time changes to the concepts and the corpus."""
        self.send("edit-concept", {"term": "backlog", "polarity": "neutral"})
        self.send("api-concept")
        self.send("api-central-banking")
        self.send("api-restore-concepts")
        self.send("api-preview", {})
        self.send("api-import", {})
        self.send("receive-upload", file=self.file(CORPUS))
        self.send("remove-upload", pk=self.study.uploads.latest("pk").pk)
        # Parsing has a benchmark of its own, so these jobs are stopped at once.
        for start, prefix in (("extract", ""), ("api-extraction start", "api-")):
            self.send(start, waits=False)
            job = self.study.jobs.latest("pk").pk
            for verb in ("cancel", "resume", "cancel"):
                self.send(f"{prefix}{verb}-job", pk=job, waits=False)
