"""The page on which an admin reads what a release would say, and makes it."""

from typing import Any

import pandas as pd
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotation.models import Term
from annotation.queue.progress import count_terms
from annotation.raters.groups import list_groups
from lexicon.releases import making
from lexicon.releases.previews import ReleasePreview, approved_preview
from lexicon.views.forms import ReleaseForm
from lexiwright.formats.output.writing import table_bytes
from studies.access import ADMIN, study_view
from studies.models import Job, Member
from studies.pages.helpers import bind, refusals_on
from studies.showing.responses import download

MOST_PHRASES_SHOWN = 2000


@study_view(ADMIN)
def new_release(request: HttpRequest, member: Member) -> HttpResponse:
    """Show what a release would hold and say, and make it once that is approved.

    `?like=` starts from the choices of a job that failed.
    """
    study, context = member.study, {}
    jobs = study.jobs.filter(kind=making.ReleaseJob.name)
    job = next((each for each in jobs if str(each.pk) == request.GET.get("like")), None)
    usual = making.ReleaseJob(job).choices() if job else making.usual_choices(study)
    form = bind(ReleaseForm, request, usual=usual, groups=list_groups(study))
    if form.is_valid():
        with refusals_on(form):
            preview = making.preview_release(study, form.choices())
            if "download" in request.POST:
                table = pd.DataFrame([*preview.typed, *preview.examples])
                return download(table_bytes(table, "csv"), f"{preview.record.name}-text.csv")
            context = _shown(preview, form)
            if approval := request.POST.get("approval"):
                # Asked here too, so that nobody has to wait for a job to hear it.
                approved_preview(study, approval, preview)
                made = making.begin_release(member, form.choices(), approval)
                if isinstance(made, Job):
                    return redirect("releases", study.slug)
                messages.success(request, making.MADE.format(made))
                return redirect(made)
    counts = count_terms(study)
    states, pairs = counts.words.states, counts.of(Term.Kind.PAIR)
    context |= {
        "form": form,
        "ready": states.pop(Term.State.READY, 0),
        "pairs": pairs.total,
        "ready_pairs": pairs.states[Term.State.READY],
        "omitted": [(state, states[state]) for state in Term.State if states[state]],
        "unsettled": study.backlog.exists() and making.UNSETTLED,
    }
    return render(request, "lexicon/new_release.html", context)


def _shown(preview: ReleasePreview, form: ReleaseForm) -> dict[str, Any]:
    menus, examples = form.name_menus(preview.doubts), preview.examples
    return {
        "preview": preview,
        "approval": preview.approval,
        "doubts": list(zip(preview.doubts, preview.doubts.values(), menus, strict=True)),
        "examples": examples[:MOST_PHRASES_SHOWN],
        "example_count": len(examples),
    }
