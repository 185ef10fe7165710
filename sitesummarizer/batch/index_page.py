"""The directory's page: each site's result, beside its cells from the list."""

from dataclasses import dataclass

from sitesummarizer.batch.listing import Entry, Listing
from sitesummarizer.batch.work import Result
from sitesummarizer.feeds.templating import render
from sitesummarizer.feeds.wording import is_much_missed


@dataclass(frozen=True)
class _Site:
    result: Result
    cells: dict[int, str]  # by the column's index; without the address and empty ones

    @property
    def state(self) -> str:
        """A site is also cut short when a limit such as max_pages left much of it unread."""
        result = self.result
        missed_much = result.status == "ok" and is_much_missed(result.found - result.pages, result.found)
        return "cut short" if result.status == "incomplete" or missed_much else result.status


def index_page(listing: Listing, results: dict[str, Result]) -> bytes:
    rows: dict[str, list[Entry]] = {}
    for entry in listing.entries:
        rows.setdefault(entry.key, []).append(entry)
    sites = [_Site(result, _cells(rows[key])) for key, result in results.items()]
    for entry in rows.get("", []):
        unnamed = Result("", "not run", f"line {entry.line} has no address", title=next(filter(None, entry.cells), ""))
        sites.append(_Site(unnamed, _cells([entry])))
    used = {index for site in sites for index in site.cells}
    return render("directory.html", sites=sites, columns={index: listing.columns[index] for index in sorted(used)})


def _cells(rows: list[Entry]) -> dict[int, str]:
    """A site that the list names twice has both rows' values."""
    values: dict[int, dict[str, None]] = {}
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell and cell != row.shown:
                values.setdefault(index, {})[cell] = None
    return {index: "; ".join(values[index]) for index in sorted(values)}
