"""The sample site: a made-up town's outdoor centre, built from data/sample.toml as files that a browser can open."""

import posixpath
import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from datetime import date
from html import escape
from importlib.resources import files

_HOME, _PRIVACY = "index.html", "privacy.html"
_STYLE = (
    "body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/1.6 system-ui, sans-serif }"
    ":is(nav, .breadcrumbs, footer) ul { display: flex; flex-wrap: wrap; gap: 0 1rem; padding: 0; list-style: none }"
    "nav, .breadcrumbs, footer { font-size: .9rem }"
)

Links = dict[str, str]  # a file's name -> its title


@dataclass(frozen=True)
class _Page:
    title: str
    text: str
    trail: Links = field(default_factory=dict)
    listed: Links = field(default_factory=dict)
    published: date | None = None


def sample_pages() -> dict[str, str]:
    """Path -> HTML. A path that ends in a slash is that folder's index.html."""
    site = tomllib.loads((files("sitesummarizer") / "data" / "sample.toml").read_text(encoding="utf-8"))
    pages = {_HOME: _Page("Home", site["home"]), _PRIVACY: _Page("Privacy policy", site["privacy"])}
    for name, texts in site["sections"].items():
        introduction = texts.pop("introduction")
        pages |= _section(name, introduction, [(None, title, text) for title, text in texts.items()])
    pages |= _section("News", site["news"]["introduction"], site["news"]["posts"][::-1])
    menu = {name: page.title for name, page in pages.items() if page.listed}
    return {
        f"/{name}".removesuffix(_HOME): _html(name, page, menu, site["name"], site["footer"])
        for name, page in pages.items()
    }


def sample_files() -> dict[str, bytes]:
    """By name within the site's folder."""
    return {path[1:] + (_HOME if path.endswith("/") else ""): html.encode() for path, html in sample_pages().items()}


def _section(name: str, introduction: str, articles: list[tuple[date | None, str, str]]) -> dict[str, _Page]:
    front = f"{_slug(name)}/index.html"
    pages = {
        f"{_slug(name)}/{_slug(title)}.html": _Page(title, text, {_HOME: "Home", front: name}, published=published)
        for published, title, text in articles
    }
    listed = {file: page.title for file, page in pages.items()}
    return {front: _Page(name, introduction, {_HOME: "Home"}, listed), **pages}


def _html(name: str, page: _Page, menu: Links, site_name: str, footer: str) -> str:
    def links(targets: Links) -> str:
        """Relative, so that they work with no server."""
        folder = posixpath.dirname(f"/{name}")
        relative = {posixpath.relpath(f"/{target}", folder): title for target, title in targets.items()}
        items = [f'<li><a href="{target}">{escape(title)}</a></li>' for target, title in relative.items()]
        return f"<ul>{''.join(items)}</ul>" if items else ""

    dated = f'<meta property="article:published_time" content="{page.published}">' if page.published else ""
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(page.title)} | {site_name}</title>{dated}<style>{_STYLE}</style>\n"
        f'<nav>{links(menu)}</nav><div class="breadcrumbs">{links(page.trail)}</div>\n'
        f"<main><h1>{escape(page.title)}</h1><p>{escape(page.text)}</p>{links(page.listed)}</main>\n"
        f"<footer><p>{footer}</p>{links({_PRIVACY: 'Privacy policy'})}</footer></html>\n"
    )


def _slug(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return re.sub(r"\W+", "-", plain.lower())
