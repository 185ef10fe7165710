"""The report inside a notebook's page."""

import re
from html import escape

# Without allow-same-origin, the report's script and styles cannot reach the notebook.
_SANDBOX = "allow-scripts allow-popups allow-popups-to-escape-sandbox"
_LINK_TO_SITE = re.compile(r'<a (?=[^>]*href="http)')


def framed(report: str) -> str:
    # A frame with no address of its own would resolve #topic-1 against the notebook's.
    report = report.replace("<head>", '<head><base href="about:srcdoc">', 1)
    # Most sites refuse to be shown in a frame.
    report = _LINK_TO_SITE.sub('<a target="_blank" ', report)
    return (
        f'<iframe title="Site summary" sandbox="{_SANDBOX}" style="width: 100%; height: 42rem; border: 0" '
        f'srcdoc="{escape(report)}"></iframe>'
    )
