"""Real sites: manuals from Debian's packages, with the sections that their authors put each page in."""

import posixpath
import re
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

CACHE = Path.home() / ".cache" / "sitesummarizer"


@dataclass
class Manual:
    package: str
    root: str  # below usr/share
    section_pattern: str | None = r"[^/]+(?=/)"  # None: a page's section is the chapter that its Up links lead to

    @cached_property
    def folder(self) -> Path:
        target = CACHE / self.package
        if not target.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=CACHE) as work:
                subprocess.run(["apt-get", "download", "-qq", self.package], cwd=work, check=True)
                subprocess.run(["dpkg", "--extract", *Path(work).glob("*.deb"), "files"], cwd=work, check=True)
                Path(work, "files").rename(target)
        return target / "usr/share" / self.root

    @cached_property
    def pages(self) -> dict[str, bytes]:
        return read_pages(self.folder)

    @cached_property
    def sections(self) -> dict[str, str]:
        if self.section_pattern:
            return {name: match[0] for name in self.pages if (match := re.match(self.section_pattern, name))}
        parents = {}
        for name, html in self.pages.items():
            if up := LexborHTMLParser(html).css_first("[rel=up][href], a[accesskey=u][href]"):
                parents[name] = target_of(name, up.attributes["href"] or "")
        sections = {}
        for name in parents.keys() - {"index.html"}:
            chapter = name
            while parents.get(chapter, "index.html") not in ("index.html", chapter):
                chapter = parents[chapter]
            sections[name] = chapter
        return sections


def read_pages(folder: Path) -> dict[str, bytes]:
    files = sorted(file for file in folder.rglob("*.html") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def target_of(page: str, href: str) -> str:
    """The file that a relative link on `page` names."""
    path = re.split("[#?]", href)[0]
    if not path:
        return page
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path + "index.html" * path.endswith("/")))


def _handbook(language: str) -> Manual:
    return Manual("debian-handbook", f"doc/debian-handbook/html/{language}", None)


TUNED_ON = {
    "postgres": Manual("postgresql-doc-15", "doc/postgresql-doc-15/html", None),
    "python": Manual("python3.11-doc", "doc/python3.11/html"),
    "django": Manual("python-django-doc", "doc/python-django-doc/html"),
    "apache": Manual("apache2-doc", "doc/apache2-doc/manual/en"),
    "kernel": Manual("linux-doc-6.1", "doc/linux-doc-6.1/html", r"(?!translations/)[^/]+(?=/)"),
    "handbook": _handbook("en-US"),
}
NOT_TUNED_ON = {
    "celery": Manual("python-celery-doc", "doc/python-celery-doc/html"),
    "cmake": Manual("cmake-doc", "doc/cmake-data/html"),
    "gimp": Manual("gimp-help-en", "gimp/2.0/help/en", None),
    "installer": Manual("installation-guide-amd64", "doc/installation-guide-amd64/en", r"ch\d\d|ap."),
    "octave": Manual("octave-doc", "doc/octave/octave.html", None),
    "pytest": Manual("python-pytest-doc", "doc/python-pytest-doc/html"),
    "sqlalchemy": Manual("python-sqlalchemy-doc", "doc/python-sqlalchemy-doc/html"),
    "sqlite": Manual("sqlite3-doc", "doc/sqlite3", r"(c3ref|releaselog|syntax|session|lang)(?=[/_])"),
    "sympy": Manual("python-sympy-doc", "doc/python-sympy-doc/html"),
}
TRANSLATED = {
    f"handbook-{code[:2]}": _handbook(code) for code in ("de-DE", "es-ES", "fr-FR", "ja-JP", "ru-RU", "zh-CN")
}
MANUALS = TUNED_ON | NOT_TUNED_ON | TRANSLATED
