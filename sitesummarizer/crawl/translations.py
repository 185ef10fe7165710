"""The site's language, and which pages are its translations: known by hreflang, lang or address."""

import re

from sitesummarizer.models.language.detection import detect, known_languages, primary
from sitesummarizer.models.records.page import Document
from sitesummarizer.models.records.urls import origin, page_key, path_of

_CODE = re.compile(r"(?<=/)([a-z]{2})(?:[-_]([a-z]{2}|hans|hant))?(?=/|$)", re.IGNORECASE)
_SUFFIX = re.compile(r"\.([a-z]{2})(?:[-_][a-z]{2})?\.html?$", re.IGNORECASE)
_REGIONS = frozenset("ar at au be br ca ch cn cz dk gb gr hk il in ir jp kr ma mx no pt se tw ua us vn".split())


class Translations:
    def __init__(self, start: str) -> None:
        self._start = start
        self._language = ""
        self._declared: set[str] = set()  # what pages in the site's language say they are
        self._keys: set[str] = set()
        self._folders: set[str] = set()

    @property
    def language(self) -> str:
        return self._language or min(self._declared, default="en")

    def learn(self, url: str, document: Document) -> None:
        """From a page that is kept. The first one with enough prose settles the language."""
        if not self._language:
            declared = primary(document.language)
            self._declared |= {declared} - {""}
            # Templates say "en" whatever is written in them; any other claim is deliberate.
            self._language = declared if declared not in ("", "en") else _detect(document)
        for link in document.links:
            if link.hreflang and page_key(link.url) != page_key(url) and self._is_foreign(primary(link.hreflang)):
                self._keys.add(page_key(link.url))

    def named_by_address(self, url: str) -> bool:
        if page_key(url) in self._keys:
            return True
        folder, code, certain = self._language_folder(url)
        return self._is_foreign(code) and (certain or folder in self._folders)

    def shown_by_page(self, url: str, document: Document) -> bool:
        """A folder such as /it/ or /hr/ may be a department, so its first page decides."""
        folder, code, _ = self._language_folder(url)
        declared = primary(document.language)
        foreign = bool(self._declared) and self._is_foreign(declared)
        if self._is_foreign(code) and (declared == code or _detect(document) == code):
            self._folders.add(folder)
            return True
        return foreign

    def _is_foreign(self, code: str) -> bool:
        return bool(code) and code != self.language and code not in self._declared

    def _language_folder(self, url: str) -> tuple[str, str, bool]:
        """The address up to its language code, the code, and whether it can be nothing else."""
        path = path_of(url)
        for match in _CODE.finditer(path):
            code, region = primary(match[1]), (match[2] or "").lower()
            folder = origin(url) + path[: match.end()]
            if code in known_languages() and not (self._start + "/").startswith(folder + "/"):
                parent = origin(url) + path[: match.start()]
                sibling = self._start.startswith(parent) and _CODE.match(self._start, len(parent))
                has_region = region == code or region in _REGIONS or region.startswith("han")
                return folder, code, bool(has_region or sibling or parent.endswith("/translations/"))
        if (suffix := _SUFFIX.search(path)) and suffix[1].lower() in known_languages():
            return suffix[0], suffix[1].lower(), False
        return "", "", False


def _detect(document: Document) -> str:
    return detect(" ".join(block.text for block in document.blocks if block.kind != "code"))
