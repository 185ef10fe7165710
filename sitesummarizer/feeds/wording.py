"""Sentences about a crawl that the report, the Markdown feed and the terminal share."""

from sitesummarizer.models.records.summary import Summary

_FOLDERS_NAMED = 4


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def share(part: int, whole: int) -> str:
    return "<1%" if part < whole / 200 else f"{part / whole:.0%}"


def caveats(summary: Summary) -> list[str]:
    """What a reader must know before trusting the topics' sizes."""
    crawl, lines = summary.crawl, []
    if not crawl.complete:
        lines.append(f"Incomplete: the crawl was cut short by {crawl.stopped_by}.")
    if crawl.unread:
        total = sum(crawl.unread.values())
        folders = [f"{number:,} in {folder}" for folder, number in list(crawl.unread.items())[:_FOLDERS_NAMED]]
        where = ", ".join(folders) + (", and others" if len(crawl.unread) > _FOLDERS_NAMED else "")
        where = f"all in {next(iter(crawl.unread))}" if len(crawl.unread) == 1 else where
        limits = " or ".join(f"{name} (now {summary.options[name]})" for name in crawl.unread_limits)
        advice = f" Sizes are of the pages read; raise {limits} to read more." if limits else ""
        lines.append(
            f"{count(total, 'more page')} {'was' if total == 1 else 'were'} found but not read: {where}.{advice}"
        )
    if failed := sum(
        not link.reason.startswith(("HTTP 40", "HTTP 41", '"not', "redirect")) for link in crawl.broken_links
    ):
        lines.append(f"The server failed on {count(failed, 'page')}, listed with the broken links.")
    return lines + crawl.notes
