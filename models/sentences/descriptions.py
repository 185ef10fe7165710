"""A description is written for search engines. Whether its page shows the same words decides how it is quoted."""

from sitesummarizer.models.site.site import Site

_FIRST_LINES = 30  # plug-ins make a description from these
_SEAM = 12  # characters on each side of a line's end; enough not to meet by chance


def is_shown(site: Site, page: int, text: str) -> bool:
    """Whether the page shows these words in one unbroken run."""
    return any(text in line for line in site.lines_of(page))


def joins_lines(site: Site, page: int, text: str) -> bool:
    """A description made from the page's first words runs a heading, a byline or a caption into the text."""
    if is_shown(site, page, text):
        return False
    lines = [line for line in site.lines_of(page)[:_FIRST_LINES] if len(line) > 1]
    ends = [(place, line[-_SEAM:]) for place, line in enumerate(lines) if line[-_SEAM:] in text]
    return any(
        f"{end} {later[:_SEAM]}" in text or end + later[:_SEAM] in text
        for place, end in ends
        for later in lines[place + 1 :]
    )
