"""Site Summarizer: from a URL to one page that says what the whole site is about."""

__version__ = "0.1.0"
