"""Summarize one site of a list. This is what a local thread or a Dask worker runs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

from sitesummarizer.commands.batch.listing import Entry
from sitesummarizer.feeds.targets import partial_name
from sitesummarizer.feeds.wording import caveats, credit, one_line, pages_found
from sitesummarizer.models.errors import InputError
from sitesummarizer.naming import refuse_if_a_host
from sitesummarizer.options import Options
from sitesummarizer.running.child import Child
from sitesummarizer.running.request import Request

_GRACE = 20  # seconds for a site that is out of time to summarize what it has


@dataclass(frozen=True)
class Job:
    """What is the same for every site."""

    options: dict[str, str]
    settings: dict[str, str] = field(repr=False)
    formats: tuple[str, ...]  # the index links to the first
    timeout: float

    def file_names(self, entry: Entry, *, partial: bool = False) -> list[str]:
        names = [f"{entry.name}.{suffix}" for suffix in self.formats]
        return [partial_name(name) for name in names] if partial else names


@dataclass
class Result:
    """A line of the directory."""

    url: str
    status: str = "failed"  # or ok, incomplete, not run, no address
    error: str = ""
    title: str = ""
    lead: str = ""
    topics: list[str] = field(default_factory=list)
    pages: int = 0
    report: str = ""
    note: str = ""  # the summary's caveats
    found: int = 0  # pages known to exist, read or not


Files = dict[str, bytes]  # by format; they come back as bytes, so that workers need no shared disk


def summarize_site(
    entry: Entry, job: Job, is_wanted: Callable[[], bool], child: Child | None = None
) -> tuple[Result, Files]:
    """Raises InputError for a row that names no one site. The result has no report until its files are stored."""
    if entry.path:
        refuse_if_a_host(entry.typed)
    elif not entry.address:
        raise InputError(f"line {entry.line} is not an http or https address, a folder or an archive")
    site = {"path": str(entry.path)} if entry.path else {"url": entry.typed}
    settings = {"CLOSESPIDER_TIMEOUT": job.timeout, **job.settings}
    request, deadline = Request(Options.parse(site | job.options), settings), monotonic() + job.timeout + _GRACE

    def give_up_in_time() -> None:
        if monotonic() > deadline or not is_wanted():
            raise InputError(f"no summary after {job.timeout + _GRACE:g} s" if is_wanted() else "stopped")

    child = child or Child()
    try:
        run = child.run(request, while_waiting=give_up_in_time)
        files = {name: child.encode(name) for name in job.formats} if run.summary else {}
    finally:
        child.forget_the_site()
    error = run.error.replace(str(entry.path), entry.shown) if entry.path else run.error  # an index is sent on
    if not (summary := run.summary):
        return Result(entry.url, error=error), {}

    result = Result(
        entry.url,
        status="ok",
        title=summary.title,
        lead=one_line(summary),
        topics=[topic.title for topic in summary.topics],
        pages=summary.crawl.pages,
        found=pages_found(summary.crawl),
        note=" ".join([*caveats(summary), credit(summary)]).strip(),
    )
    if summary.has_failed or (error and summary.crawl.complete):
        result.status, result.error = "failed", error
    elif not summary.crawl.complete:
        result.status, result.error = "incomplete", f"cut short by {summary.crawl.stopped_by}"
    return result, files
