"""Keeping a run, so that it can be cited, and telling kept runs apart."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.courses import audit
from accounts.models import Membership
from analytics.models import Analysis, AnalysisRun
from analytics.runs.forms import changed_settings


def kept_runs(whole: Analysis) -> QuerySet[AnalysisRun]:
    return whole.runs.filter(is_kept=True).select_related("analysis").order_by("-pk")


def keep(whole: Analysis, run_id: int, name: str = "") -> bool:
    """False if a newer run has replaced it. Keeping a kept run again can rename it."""
    return bool(whole.runs.filter(pk=run_id).update(is_kept=True, **({"name": name} if name else {})))


@transaction.atomic
def discard(author: Membership, run: AnalysisRun) -> None:
    """One that is still the newest stays until it is replaced."""
    audit(author, f"Discarded the kept run {run.pk} of “{run.analysis}”")
    AnalysisRun.objects.filter(pk=run.pk).update(is_kept=False, name="")
    if not run.analysis.family().filter(run=run).exists():
        run.delete()


def settings_in_words(run: AnalysisRun) -> str:
    """Older summaries do not have the settings."""
    return "; ".join(changed_settings(run.summary.get("settings") or run.record["settings"])) or "Default settings"
