"""Jinja, set up so that a site's text is escaped for whichever format a template writes."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sitesummarizer.feeds import escaping, highlight, wording
from sitesummarizer.feeds.report.addresses import Addresses
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.summary import Sentence, Summary
from sitesummarizer.models.wording import count

if TYPE_CHECKING:
    from jinja2 import BaseLoader, Environment, Template
    from jinja2.runtime import Context


class _Written(str):
    """Already escaped, as an address is for any format's link."""


def render(name: str, **context: Any) -> bytes:
    return _built_in(name).render(**context).encode(errors="replace")


def prepare_report() -> None:
    """Compiles the report's templates ahead, for a process that would otherwise only be waiting."""
    environment = _built_in("report.html").environment
    for name in environment.list_templates(extensions=["html"]):
        environment.get_template(name)


def user_template(path: str | Path | None) -> "Template":
    from jinja2 import FileSystemLoader, TemplateError

    if not path or not Path(path).is_file():
        raise ArgumentError(f"the template format needs -s SUMMARY_TEMPLATE=FILE; {path or 'none'} is not a file")
    file = Path(path)
    try:
        return _environment(file.name, FileSystemLoader(file.parent, encoding="utf-8-sig")).get_template(file.name)
    except (TemplateError, UnicodeDecodeError) as error:
        raise ArgumentError(f"{path}, line {getattr(error, 'lineno', 1)}: {error}") from None


def render_user_template(path: str | Path | None, summary: Summary) -> bytes:
    template = user_template(path)
    try:
        return template.render(summary=summary).encode()
    except Exception as error:
        raise InputError(f"{path} failed to render: {error}") from None


@cache
def _built_in(name: str) -> "Template":
    from jinja2 import PackageLoader

    return _environment(name, PackageLoader("sitesummarizer", "feeds/templates")).get_template(name)


def _environment(name: str, loader: "BaseLoader") -> "Environment":
    """Markdown's escaping for .md and .txt templates, a spreadsheet's for .csv, and HTML's for all others."""
    from jinja2 import Environment, StrictUndefined, pass_context

    from sitesummarizer.feeds.report import filters as report

    suffixes = Path(name).suffixes
    finalize: Callable[[object], object] | None = None
    if ".csv" in suffixes:
        finalize = _csv_field
    elif ".md" in suffixes or ".txt" in suffixes:
        finalize = _markdown
    environment = Environment(
        loader=loader,
        autoescape=finalize is None,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "href": pass_context(_link),
        "source": pass_context(_source_link),
        "written": _Written,
        "marked": highlight.marked,
        "csp_hash": lambda script: "sha256-" + b64encode(sha256(script.encode()).digest()).decode(),
        "count": count,
        "share": wording.share,
        "day": wording.day,
        "span": wording.span,
        **report.FILTERS,
    }
    environment.globals |= {
        "credit": wording.credit,
        "caveats": wording.caveats,
        "shown_options": wording.shown_options,
        "zip": zip,
        **report.GLOBALS,
    }
    return environment


def _link(context: "Context", url: str) -> _Written:
    summary = context.get("summary")
    return _Written(Addresses(summary).link(url) if isinstance(summary, Summary) else escaping.href(url))


def _source_link(context: "Context", sentence: Sentence) -> _Written:
    link = partial(_link, context)
    return (
        link(sentence.url)
        if sentence.is_description or sentence.is_written
        else _Written(highlight.source_link(sentence, link))
    )


def _markdown(value: object) -> object:
    return escaping.markdown(value) if type(value) is str else value


def _csv_field(value: object) -> str:
    return '"' + str(escaping.cell(value)).replace('"', '""') + '"'
