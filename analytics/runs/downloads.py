"""A run's report and its response data, as files. A job makes those that would keep a request waiting."""

from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.dateformat import format as format_date

from accounts.courses import audit
from accounts.models import Membership
from analytics.models import Analysis, AnalysisRun
from analytics.reporting.html_file import run_report
from config.errors import InputError
from jobs import api as jobs
from jobs.models import Job
from jobs.running import Run

REPORT = "report"
DATA_FILES = {
    "wide": ("Responses, wide", "A row for each learner and a column for each question: 1, 0 or NA."),
    "long": (
        "Responses, long",
        "A row for each response, with the option chosen, its position, the time and any report.",
    ),
    "persons": ("Learners", "Each one’s ability, person fit, trait group, grade and background."),
    "questions": ("Questions", "Each one’s stem, concept, key, predictions and ratings."),
    "ratings": ("Experts’ ratings", "A row for each expert’s rating of each question."),
}
# A wide table of a sparse log would be almost all NA.
MOST_WIDE_CELLS = 20_000_000
# About half a second's work each.
QUICK_QUESTIONS, QUICK_RESPONSES, QUICK_WIDE_CELLS, QUICK_LONG_ROWS = 200, 400_000, 4_000_000, 30_000


class File(NamedTuple):
    content: bytes
    title: str
    extension: str


def data_files_of(run: AnalysisRun) -> list[str]:
    return [name for name in DATA_FILES if name != "wide" or _wide_cells(run) <= MOST_WIDE_CELLS]


def title_of(run: AnalysisRun, what: str) -> str:
    """A file travels without its page, so its name says if it is simulated."""
    cohort = run.summary["cohort"]
    simulated = " simulated" if cohort["simulated"] or cohort["simulated_experts"] else ""
    return f"{str(run.analysis)[:60]} {what}{simulated}"


def make(member: Membership, run: AnalysisRun, name: str) -> File:
    """`name` is `REPORT` or one of `data_files_of(run)`."""
    if name == REPORT:
        made = format_date(timezone.localtime(run.created_at), "j F Y, H:i T")
        narrowing = f" Only the questions {run.summary['narrowing']}." if run.summary["narrowing"] else ""
        report = run_report(run.record, f"{member.course}. {run}, made on {made}.{narrowing}")
        return File(report.encode(), title_of(run, name), "html")
    # Imported here, so that pages do not pay for loading NumPy.
    from analytics.runs.data_files import ResponseData

    content = ResponseData(run).as_csv(name)
    audit(member, f"Downloaded the pseudonymised data of “{run.analysis}” ({name})")
    return File(content, title_of(run, name), "csv")


def is_quick(run: AnalysisRun, name: str) -> bool:
    if name == REPORT:
        return len(run.record["questions"]) <= QUICK_QUESTIONS
    if name == "wide" and _wide_cells(run) > QUICK_WIDE_CELLS:
        return False
    return run.record["items"]["responses"] <= (QUICK_LONG_ROWS if name == "long" else QUICK_RESPONSES)


def start_making(member: Membership, analysis: Analysis, kept: AnalysisRun | None, name: str, back: str) -> Job:
    """Unless a kept run is named, it is of the newest, since any other may be gone when the job's turn comes."""
    arguments: dict[str, Any] = {"analysis_id": analysis.pk, "kept_id": kept and kept.pk, "name": name}
    under_way = member.course.jobs.filter(requested_by=member, status__in=Job.UNFINISHED)
    if same := next((job for job in under_way if job.arguments == arguments), None):
        return same
    what = "report" if name == REPORT else "response data"
    return jobs.start(
        export, member.course, f"Writing the {what} of “{analysis}”", by=member, next_url=back, **arguments
    )


def export(run: Run, analysis_id: int, kept_id: int | None, name: str) -> None:
    """The job."""
    newest = Analysis.objects.filter(pk=analysis_id).values("run")
    source = AnalysisRun.objects.filter(pk__in=[kept_id] if kept_id else newest).first()
    if not source or not run.job.requested_by:
        raise InputError("These results have been deleted.")
    run.progress("Writing the file")
    with timezone.override(run.job.course.time_zone):
        run.publish_file(*make(run.job.requested_by, source, name))


def _wide_cells(run: AnalysisRun) -> int:
    items = run.record["items"]
    return items["persons"] * len(items["order"])
