"""The manual's links lead somewhere, and it names every page and option."""

import re
from dataclasses import fields

from sitesummarizer.options import Options
from tests.support.runs import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def local_links(page):
    """Each as the file that it leads to, and the heading there or ""."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / name).resolve() if name else page, heading) for name, heading in targets]


def headings(page):
    """As GitHub spells them in links."""
    titles = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        (page.name, target.name, heading)
        for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL)
        for target, heading in local_links(page)
        if not target.exists() or (heading and heading not in headings(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert set(MANUAL) - {target for target, _ in local_links(ROOT / "README.md")} == set()


def test_every_option_is_described():
    page = prose(ROOT / "docs/options.md")
    names = [option.name for option in fields(Options) if "help" in option.metadata]
    assert [name for name in names if f"`{name}`" not in page] == []
