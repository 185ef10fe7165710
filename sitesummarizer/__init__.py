"""Site Summarizer: from a URL to one page that says what the whole site is about.

from sitesummarizer import summarize
summarize("example.org", max_pages=200).save("report.html")
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

__version__ = "0.5.0"
__all__ = ["CancelledError", "InputError", "PartialSummaryError", "Progress", "Site", "Summary", "read", "summarize"]

# An install holds `models` and `pipelines` inside this package. A checkout keeps them beside it.
_checkout = Path(__file__).resolve().parent.parent
if (_checkout / "scrapy.cfg").is_file():
    __path__.append(str(_checkout))

# The public names are imported on first use, since every command and every crawl passes through this file.
if TYPE_CHECKING:
    from sitesummarizer.api import (
        CancelledError,
        InputError,
        PartialSummaryError,
        Progress,
        Site,
        Summary,
        read,
        summarize,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("sitesummarizer.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
