"""Site Summarizer: from a URL to one page that says what the whole site is about."""

from pathlib import Path

__version__ = "0.1.0"

# An install holds `models` and `pipelines` inside this package. A checkout keeps them beside it.
_checkout = Path(__file__).resolve().parent.parent
if (_checkout / "scrapy.cfg").is_file():
    __path__.append(str(_checkout))
