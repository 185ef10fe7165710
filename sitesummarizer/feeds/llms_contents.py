"""Which pages llms.txt and llms-full.txt hold, under which heading, and in what order."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from sitesummarizer.feeds.publishing import NO_AI, held_back
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records import audit
from sitesummarizer.models.records.names import is_container
from sitesummarizer.models.records.summary import OtherPage, PageEntry, Summary, Topic
from sitesummarizer.models.records.urls import path_key, path_of

OPTIONAL = "Optional"  # the format's name for what a reader who is short of room may skip

_THE_REST = "Other pages"
_FORMS = ("login", "search")
_NEWS_KINDS = ("news item", "press release", "event")
_NEWS_FOR_YEARS = 1
_POST_ADDRESS = re.compile(r"/(?:blog|posts?|(?:19|20)\d\d)/")
_NEWS_ADDRESS = re.compile(r"/(?:blog|posts|news|newsroom)(?:/|$)")
_RELEASE_NOTES = re.compile(
    r"release[-_ ]?(?:notes|history)|change[-_ ]?log|whats[-_ ]?new|version[-_ ]history|new[-_]features", re.I
)
_ONE_RELEASE = re.compile(r"(?<![-_a-z])releases?[-_/ ]v?\d+[._-]\d\d?(?!-\d\d-)", re.I)  # releases/4.2, Release 15.1
_SOURCE_CODE = re.compile(r"/(?:_modules|src-html)/")
_LEAST_UNDER_A_HEADING = 3  # pages, where the heading is ours and not the authors'
_FEW_PAGES = 12  # so many read well under one heading, with no subjects between them
_LEAST_MAIN_PAGES = 5  # with fewer besides its old news, the news is what a site has to offer


@dataclass
class Contents:
    groups: dict[str, list[PageEntry]]  # by heading; none is empty, and OPTIONAL comes last
    left_out: Counter[str]  # by a noun for what they are
    held_back: dict[str, str]  # the reason, by address; no text of these may be given

    def pages(self) -> list[PageEntry]:
        return [page for pages in self.groups.values() for page in pages]


def contents(summary: Summary) -> Contents:
    """Raises InputError if no page may be published."""
    private = held_back(summary)
    if all(private.get(page.url, NO_AI) != NO_AI for page in summary.all_pages()):
        raise InputError('every page needed the login, so llms.txt would be empty; --publish "*" includes them')
    read = [page for topic in summary.topics for page in topic.pages] if summary.answer else summary.all_pages()
    read = [page for page in read if private.get(page.url, NO_AI) == NO_AI]
    # An earlier release did not record the authors' order. Addresses come nearest to it.
    read.sort(key=lambda page: (page.position or 0, page.depth > 0, _with_numbers_in_order(page.url)))
    titles = {page.url: page.title for page in read}
    unwanted = {page.url: noun for page in read if (noun := _why_left_out(page, titles))}
    pages = [page for page in read if page.url not in unwanted]
    optional = _optional(summary, pages)
    groups = _under_headings(summary, [page for page in pages if page.url not in optional])
    if optional:
        groups[OPTIONAL] = sorted((page for page in pages if page.url in optional), key=is_only_teasers)
    return Contents(groups, Counter(unwanted.values()), private)


def is_only_teasers(page: PageEntry) -> bool:
    return page.depth > 0 and audit.kind_of(page) in ("tag list", "archive list")


def _why_left_out(page: PageEntry, titles: dict[str, str]) -> str | None:
    """Two releases' notes may be nearly the same text, and still both be looked for."""
    if page.duplicate_of in titles and (page.duplicate != "near" or page.title == titles[page.duplicate_of]):
        return "duplicate"
    return f"{audit.kind_of(page)} page" if audit.kind_of(page) in _FORMS else None


def _with_numbers_in_order(url: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), url.removesuffix("index.html"))


def _optional(summary: Summary, pages: list[PageEntry]) -> set[str]:
    """The addresses of release notes, old news, listings and the other asides."""
    inner = [page for page in pages if page.depth]
    content = [page for page in inner if not _is_aside(page) and not _is_release_note(page, summary.url)]
    articles = [page for page in content if not audit.is_list(page)]
    main = {page.url for page in articles} - _old_news(summary, articles)
    return {page.url for page in inner} - main - _contents_pages(content, main)


def _contents_pages(pages: list[PageEntry], main: set[str]) -> set[str]:
    """The plain lists that stay in their place: those that head standing pages, or have much to say themselves."""
    titles = Counter(page.title for page in pages)  # the pages of one long listing share theirs
    kept: set[str] = set()
    following: PageEntry | None = None
    for page in reversed(pages):
        if audit.kind_of(page) == "list" and titles[page.title] == 1 and not _NEWS_ADDRESS.search(path_of(page.url)):
            heads_pages = following and following.section == page.section and not _is_dated_item(following)
            if heads_pages or page.words >= audit.THIN_BELOW:
                kept.add(page.url)
        following = page if page.url in main or page.url in kept else None
    return kept


def _is_dated_item(page: PageEntry) -> bool:
    return _is_news(page) or (page.kind == "article" and page.published is not None)


def _is_aside(page: PageEntry) -> bool:
    """Legal pages, other languages, near duplicates, and the source listings that Sphinx and Javadoc make."""
    is_foreign = isinstance(page, OtherPage) and page.reason == "another language"
    return bool(is_foreign or audit.kind_of(page) == "legal" or page.duplicate_of or _SOURCE_CODE.search(page.url))


def _is_release_note(page: PageEntry, start: str) -> bool:
    path = path_of(page.url).removeprefix(path_of(start).rpartition("/")[0])
    return any(
        _RELEASE_NOTES.search(text) or _ONE_RELEASE.search(text) for text in (path, page.title, page.section or "")
    )


def _is_news(page: PageEntry) -> bool:
    return page.kind in _NEWS_KINDS


def _is_post(page: PageEntry) -> bool:
    return page.kind == "article" and bool(_POST_ADDRESS.search(path_of(page.url)))


def _old_news(summary: Summary, pages: list[PageEntry]) -> set[str]:
    """A company's blog is its news. Where posts are most of a site, they are its substance, and do not grow old."""
    is_a_blog = sum(map(_is_post, pages)) > len(pages) / 2
    news = {page.url: page.date for page in pages if page.date and _is_news(page)}
    if not is_a_blog:  # a post that its author keeps up to date is a guide
        news |= {page.url: audit.last_date(page) for page in pages if page.date and _is_post(page)}

    def older_than_a_year(day: str) -> set[str]:
        limit = audit.years_before(day, _NEWS_FOR_YEARS)
        return {url for url, date in news.items() if date < limit}

    old = older_than_a_year(summary.created)
    if len(old) > _FEW_PAGES and len(pages) - len(old) < _LEAST_MAIN_PAGES:
        return older_than_a_year(max(news.values()))
    return old


def _under_headings(summary: Summary, pages: list[PageEntry]) -> dict[str, list[PageEntry]]:
    """The authors' sections. The start page and the other pages in none come first, under the site's name."""
    sizes = Counter(page.section for page in pages if not _is_named_after_a_container(page))
    headings = {page.url: page.section for page in pages if page.section and sizes[page.section] > 1}
    headings |= _by_folder(pages, headings)
    headings |= _own_headings(summary, [page for page in pages if page.depth and page.url not in headings])
    groups: dict[str, list[PageEntry]] = defaultdict(list, {summary.title: []})
    for page in pages:
        groups[headings.get(page.url, summary.title)].append(page)
    if _THE_REST in groups:
        groups[_THE_REST] = groups.pop(_THE_REST)  # last
    # A parser would take a section of that name for the format's own.
    return {f"{name} pages" if name == OPTIONAL else name: group for name, group in groups.items() if group}


def _is_named_after_a_container(page: PageEntry) -> bool:
    """A heading such as "Post" tells a reader nothing, so those pages go by topic."""
    section = page.section or ""
    return is_container(section) and f"/{section.lower()}/" in page.url


def _by_folder(pages: list[PageEntry], headings: dict[str, str]) -> dict[str, str]:
    """A page that lacks its breadcrumbs goes with the others of its folder, if they are all in one section."""
    in_folder = defaultdict(set)
    for url, heading in headings.items():
        in_folder[_folder(url)].add(heading)
    # The start page's folder holds everything, and so tells nothing.
    top = {_folder(page.url + "x") for page in pages if not page.depth}
    folders = {folder: names.pop() for folder, names in in_folder.items() if len(names) == 1 and folder not in top}
    loose = [page.url for page in pages if page.depth and page.url not in headings]
    return {url: folders[_folder(url)] for url in loose if _folder(url) in folders}


def _folder(url: str) -> str:
    return path_key(url).rpartition("/")[0]


def _own_headings(summary: Summary, loose: list[PageEntry]) -> dict[str, str]:
    """Many pages in no section go by topic, but for those of a short menu, such as About and Contact."""
    if len(loose) <= _FEW_PAGES:
        return {}
    in_menu = {page.url for page in loose if page.in_links > summary.crawl.pages / 2}
    wanted = {page.url for page in loose} - (in_menu if len(in_menu) <= 2 * _FEW_PAGES else set())
    headings: dict[str, str] = {}
    private = held_back(summary)
    for topic in summary.topics:
        members = [page.url for page in topic.pages if page.url in wanted]
        if len(members) >= _LEAST_UNDER_A_HEADING and _has_a_public_title(topic, private):
            headings |= dict.fromkeys(members, topic.title)
    rest = wanted - headings.keys()
    return headings | dict.fromkeys(rest, _THE_REST) if len(rest) > _FEW_PAGES else headings


def _has_a_public_title(topic: Topic, private: dict[str, str]) -> bool:
    """A topic may be named in the words of a page that is held back."""
    public = [f"{page.title} {page.opening}" for page in topic.pages if page.url not in private]
    return len(public) == len(topic.pages) or topic.is_written or topic.title.casefold() in " ".join(public).casefold()
