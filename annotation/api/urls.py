from django.urls import path

from annotation.api import annotators, crowd, onboarding, pay, terms, work

ANNOTATOR = "annotators/<slug:pseudonym>"
patterns = [
    path(route, view.as_view(), name=f"api-{name}")
    for route, view, name in [
        ("cut/", terms.CutView, "cut"),
        ("word-list/", terms.WordListView, "word-list"),
        ("terms/", terms.TermListView, "terms"),
        ("terms/<int:pk>/", terms.TermView, "term"),
        ("terms/<int:pk>/strike/", terms.StrikeView, "strike"),
        ("terms/<int:pk>/reports/", terms.ReportsView, "reports"),
        ("people/<slug:pseudonym>/reassign/", terms.ReassignView, "reassign"),
        ("work/<stage:stage>/", work.WorkView, "work"),
        ("break/", annotators.BreakView, "break"),
        ("consent/", onboarding.ConsentView, "consent"),
        ("consent/agree/", onboarding.AgreeView, "agree"),
        ("consent/withdraw/", annotators.WithdrawalView, "withdraw"),
        ("checks/", onboarding.CheckListView, "checks"),
        ("checks/starters/", onboarding.StartersView, "starters"),
        ("checks/<int:pk>/", onboarding.CheckView, "check"),
        ("crowd/links/", crowd.LinkListView, "crowd-links"),
        ("crowd/links/<int:pk>/", crowd.LinkView, "crowd-link"),
        ("crowd/panel/", crowd.PanelView, "panel"),
        ("vendor/tasks/", crowd.TaskSheetView, "task-sheet"),
        ("vendor/ratings/", crowd.VendorRatingsView, "vendor-ratings"),
        ("annotators/", annotators.AnnotatorListView, "annotators"),
        ("annotators/reliability/", annotators.ReliabilityView, "reliability"),
        (f"{ANNOTATOR}/limits/", annotators.LimitsView, "limits"),
        (f"{ANNOTATOR}/exclusion/", annotators.ExclusionView, "exclusion"),
        (f"{ANNOTATOR}/identity/", annotators.IdentityView, "identity"),
        ("pay/estimate/", pay.EstimateView, "estimate"),
        ("pay/accounts/", pay.AccountListView, "pay-accounts"),
        ("pay/ledger/", pay.LedgerView, "ledger"),
        ("pay/payouts/", pay.PayoutListView, "payouts"),
        ("pay/payouts/<int:number>/", pay.PayoutView, "payout"),
    ]
]
