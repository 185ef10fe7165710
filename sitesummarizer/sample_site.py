"""The sample site: a made-up town's outdoor centre, built from data/sample.toml."""

import re
import tomllib
from html import escape
from importlib.resources import files


def sample_pages() -> dict[str, str]:
    """Path -> HTML."""
    site = tomllib.loads((files("sitesummarizer") / "data" / "sample.toml").read_text(encoding="utf-8"))
    sections = {f"/{_slug(name)}/": (name, dict(pages)) for name, pages in site["sections"].items()}
    menu = _links({path: name for path, (name, _) in sections.items()})

    def page(title: str, text: str, crumbs: dict[str, str], listed: dict[str, str]) -> str:
        return (
            f'<!doctype html><html lang="en"><title>{escape(title)} | {site["name"]}</title><nav>{menu}</nav>'
            f'<div class="breadcrumbs">{_links(crumbs)}</div>'
            f"<main><h1>{escape(title)}</h1><p>{escape(text)}</p>{_links(listed)}</main>"
            f"<footer><p>{site['footer']}</p>{_links({'/privacy': 'Privacy policy'})}</footer></html>"
        )

    pages = {"/": page("Home", site["home"], {}, {}), "/privacy": page("Privacy policy", site["privacy"], {}, {})}
    for folder, (name, texts) in sections.items():
        introduction = texts.pop("introduction")
        listed = {folder + _slug(title): title for title in texts}
        pages[folder] = page(name, introduction, {"/": "Home"}, listed)
        pages |= {path: page(title, texts[title], {"/": "Home", folder: name}, {}) for path, title in listed.items()}
    return pages


def _slug(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower())


def _links(links: dict[str, str]) -> str:
    return "<ul>" + "".join(f'<li><a href="{path}">{escape(text)}</a></li>' for path, text in links.items()) + "</ul>"
