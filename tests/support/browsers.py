"""What the tests in Chromium and in Firefox share."""

from pathlib import Path

_LAYOUT = Path(__file__).with_name("layout.js").read_text()
# The widest faces in common use, and so the hardest to fit.
WIDE_FONT = "document.body.style.fontFamily = 'DejaVu Sans, Verdana'"


def layout(check):
    """An expression that runs one of layout.js's functions."""
    return f"(\n{_LAYOUT}).{check}()"
