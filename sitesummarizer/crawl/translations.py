"""The site's language, and which pages are its translations: known by hreflang, lang or address."""

import re
from typing import NamedTuple

from sitesummarizer.models.language.detection import detect, known_languages, primary
from sitesummarizer.models.records.page import Block, Document, Link
from sitesummarizer.models.records.urls import origin, page_key, path_key, path_of, site_of

_CODE = re.compile(r"(?<=/)([a-z]{2})(?:[-_]([a-z]{2}|hans|hant))?(?=/|$)", re.IGNORECASE)
_SUFFIX = re.compile(r"\.([a-z]{2})(?:[-_][a-z]{2})?\.html?$", re.IGNORECASE)
_REGIONS = frozenset("ar at au be br ca ch cn cz dk gb gr hk il in ir jp kr ma mx no pt se tw ua us vn".split())
# Pages of English before a site's claim to another language is overruled. One may be an untranslated cover.
_PAGES_THAT_OVERRULE = 3
_PAGES_WEIGHED = 10  # after these, a language that no text has confirmed is taken as declared


class _Folder(NamedTuple):
    address: str = ""  # up to the language code
    code: str = ""
    is_certain: bool = False  # it can be nothing but a language


class Translations:
    def __init__(self, start: str) -> None:
        self._start = start
        self._language = ""
        self._declared: set[str] = set()  # what pages in the site's language say they are
        self._english_pages = self._unclear_pages = 0
        self._keys: set[str] = set()
        self._folders: set[str] = set()  # that their first page showed to be a translation
        self._editions: set[str] = set()  # keys of top folders that hreflang names, such as /uk/

    @property
    def language(self) -> str:
        if self._language:
            return self._language
        return "en" if self._english_pages else min(self._declared, default="en")

    def learn(self, url: str, document: Document) -> None:
        """From a page that is kept."""
        if not self._language:
            self._weigh(document)
        alternates = [link for link in document.links if link.hreflang]
        own_tags = {link.hreflang for link in alternates if page_key(link.url) == page_key(url)} - {"x-default"}
        elsewhere = [link for link in alternates if page_key(link.url) != page_key(url)]
        self._learn_copies(url, document, [link for link in elsewhere if self._is_copy(link, document, own_tags)])

    def named_by_address(self, url: str) -> bool:
        if page_key(url) in self._keys or (self._editions and _top_folder(url) in self._editions):
            return True
        folder = self._language_folder(url)
        if folder.address in self._folders and folder.code != self.language:
            return True
        return folder.is_certain and self._is_foreign(folder.code)

    def shown_by_page(self, url: str, document: Document) -> bool:
        """A folder such as /it/ or /hr/ may be a department, so its first page decides."""
        folder, declared = self._language_folder(url), primary(document.language)
        if folder.code and folder.code != self.language:
            says_so = declared == folder.code and self._is_foreign(declared)
            if says_so or detect(_prose(document), folder.code) == folder.code:
                self._folders.add(folder.address)
                return True
        return bool(self._declared) and self._is_foreign(declared)

    def _weigh(self, document: Document) -> None:
        """The first page with enough prose settles the language. Templates declare whatever they came with."""
        declared = primary(document.language)
        if declared:
            self._declared.add(declared)
        claims_another = declared not in ("", "en")
        detected = detect(_prose(document), declared)
        # A theme's English bylines and small print may be all the prose on a list of headlines in another language.
        if detected == "en" and detect(_all_text(document), declared) not in ("", "en"):
            detected = ""
        if detected == "en" and claims_another:
            self._english_pages += 1
            self._language = "en" if self._english_pages >= _PAGES_THAT_OVERRULE else ""
        elif detected:
            self._language = detected
        elif claims_another:
            self._unclear_pages += 1
            self._language = declared if self._unclear_pages >= _PAGES_WEIGHED else ""

    def _is_foreign(self, code: str) -> bool:
        return bool(code) and code != self.language and code not in self._declared

    def _is_copy(self, link: Link, document: Document, own_tags: set[str]) -> bool:
        """Another language, or the same for another country or in another script: en-GB, zh-Hant."""
        code = primary(link.hreflang)
        if self._is_foreign(code):
            return True
        if own_tags:
            return bool(code) and link.hreflang not in own_tags
        # A page with no prose may only offer a choice of editions, one of which must be read.
        return bool(code and self._language) and link.hreflang != (document.language or self._language)

    def _learn_copies(self, url: str, document: Document, copies: list[Link]) -> None:
        """Where /uk/about mirrors /about, all of /uk/ is an edition."""
        editions = set()
        for link in copies:
            edition = _top_folder(link.url)
            mirrors_the_page = path_key(link.url) == edition + path_key(url).removeprefix(site_of(url))
            # Some systems put hreflang on every link in the text. Those lead to other pages, not to copies.
            if link.anchor and not mirrors_the_page and not self._is_foreign(primary(link.hreflang)):
                continue
            self._keys.add(page_key(link.url))
            if mirrors_the_page:
                editions.add(edition)
        if editions := editions - self._editions - {_top_folder(self._start)}:
            # "/" may be a second address for the edition that its other links lead into.
            others = {link.url for link in document.links if page_key(link.url) not in self._keys}
            self._editions |= editions - set(map(_top_folder, others))

    def _language_folder(self, url: str) -> _Folder:
        host, path = origin(url), path_of(url)
        for match in _CODE.finditer(path):
            code, region = primary(match[1]), (match[2] or "").lower()
            address, parent = host + path[: match.end()], host + path[: match.start()]
            if code not in known_languages() or (self._start + "/").startswith(address + "/"):
                continue
            beside_the_start = self._start.startswith(parent) and _CODE.match(self._start, len(parent))
            has_region = region == code or region in _REGIONS or region.startswith("han")
            return _Folder(address, code, bool(has_region or beside_the_start or parent.endswith("/translations/")))
        if (suffix := _SUFFIX.search(path)) and suffix[1].lower() in known_languages():
            return _Folder(suffix[0], suffix[1].lower())
        return _Folder()


def _top_folder(url: str) -> str:
    return "/".join(path_key(url).split("/", 2)[:2])


def _prose(document: Document) -> str:
    """Without menus and bare links, which is where a site offers its other languages in their own words."""
    return " ".join(block.text for block in _content(document) if block.linked <= len(block.text) / 2)


def _all_text(document: Document) -> str:
    return " ".join(block.text for block in _content(document))


def _content(document: Document) -> list[Block]:
    return [block for block in document.blocks if block.region == "content" and block.kind != "code"]
