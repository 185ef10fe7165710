"""What came of asking for one address."""

from dataclasses import dataclass, field

from sitesummarizer.models.records.page import Document, Link


@dataclass(slots=True)
class Outcome:
    """With no document, `skipped` or `broken` says why; with neither, `url` is a page that is kept already."""

    url: str  # after redirects
    document: Document | None = None
    skipped: str | None = None
    broken: str | None = None
    refused: bool = False  # broken, though the page may well exist: the site refused it or failed on it
    via: list[str] = field(default_factory=list)  # other addresses of this page
    diverted: bool = False  # by a redirect that does not say the page has moved for good
    has_form: bool = False
    variant: str | None = None  # the page that named this one as canonical
    variant_links: list[Link] = field(default_factory=list)  # that page's
