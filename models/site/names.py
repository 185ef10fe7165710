"""The site's name, and each page's title without it."""

import re
from collections import Counter

from sitesummarizer.models.language.profiles import LANGUAGES, pattern_for
from sitesummarizer.models.records.list_addresses import CATEGORY, TAG, kind_by_address
from sitesummarizer.models.records.names import TITLE_SEPARATOR, title_parts
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.urls import path_of, site_of
from sitesummarizer.models.site.columns import TEMPLATE_PAGES, is_widespread

_DANGLING = re.compile(r"\s[-|–—]$")  # where a theme has no site name to put after it
_OUTLINE_NUMBER = r"(?:\d{1,3}|(?-i:[A-Z]|[IVX]+))(?:\.\d{1,3})*\.\s"  # "4.2. " or "B. "
_NUMBERING = re.compile("|".join([*(language.numbering for language in LANGUAGES), _OUTLINE_NUMBER]), re.IGNORECASE)
_GREETING = re.compile("|".join([*(language.greeting for language in LANGUAGES), "!$"]), re.IGNORECASE)
_NO_NAME = frozenset({""}.union(*(language.home_titles for language in LANGUAGES)))
_FILE_NAME = re.compile(r"\S+\.(?:html?|php|aspx?)", re.IGNORECASE)
_BEFORE_A_SLOGAN = re.compile(r":\s|,\s|\s\(")

# Shares of the pages, set by reading the titles of twenty sites.
_SITE_WIDE = 0.4  # a part of this many titles names the site
_SECTION_WIDE = 0.05  # a part of this many names a section or a kind of page
NAME_WORDS = 4  # at most, in the name of a subject; more make a headline
_LONGEST_SITE_NAME = 7  # words, unless most pages' titles have it
SHORT_TITLE, _LONGEST_TITLE = 70, 300  # characters; the first fits on a line


def site_name(pages: list[Page]) -> str:
    """The first that looks like a name: the one given to machines, or what the pages' titles share."""
    home = pages[0]
    counts = _part_counts(pages)
    shared = [part for part, count in counts.most_common(3) if count >= max(2, _SITE_WIDE * len(pages))]
    of_home = title_parts(home.title)
    host = re.sub(r"\W", "", site_of(home.url).lower())
    like_host = [part for part in of_home if len(part) > 2 and re.sub(r"\W", "", part.lower()) in host]
    given = sorted(title_parts(home.document.site_name), key=lambda part: part not in shared + like_host)
    names = [*given, *(part for part in of_home if part in shared), *shared, _shared_words(pages), *like_host, *of_home]
    for name in names:
        name = _GREETING.sub("", name).strip(" -|–—:·•")
        if len(name.split()) >= NAME_WORDS and name not in shared:
            name = _BEFORE_A_SLOGAN.split(name)[0]
        if not is_no_title(name) and (name in shared or len(name.split()) <= _LONGEST_SITE_NAME):
            return name
    return site_of(home.url)


def pieces_of_name(name: str) -> list[str]:
    """Every run of its words, the whole name included."""
    words = name.split()
    return [" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)]


def short_titles(pages: list[Page], name: str, own_headings: list[str]) -> list[str]:
    """Titles without the parts that many share. Where that leaves nothing, its og:title or own heading serves."""
    counts = _part_counts(pages)
    site_wide = {part for part, count in counts.items() if count >= max(2, _SITE_WIDE * len(pages))} | {name}
    section_wide = {part for part, count in counts.items() if count >= max(TEMPLATE_PAGES, _SECTION_WIDE * len(pages))}
    name_at_end = re.compile(rf"(?:{pattern_for('before_site_name').pattern}){re.escape(name)}(?:,.*)?$", re.IGNORECASE)
    labels = Counter(part.partition(": ")[0] for part in counts.elements() if ": " in part)
    shared_titles = Counter(page.document.shared_title for page in pages)
    titles = []
    for page, title, heading in zip(pages, _without_oddly_joined(name, pages), own_headings, strict=True):
        title = _without_edges(title, site_wide)
        title = name_at_end.sub("", _without_edges(title, section_wide) or title)
        label, _, rest = title.partition(": ")
        if is_widespread(labels[label], len(pages)):  # "Talk: ..."
            title = rest or title
        if page.depth and (is_no_title(title) or title in section_wide):
            is_its_own = shared_titles[page.document.shared_title] < TEMPLATE_PAGES
            shared = _without_edges(page.document.shared_title, section_wide | site_wide) if is_its_own else ""
            title = next((other[:_LONGEST_TITLE] for other in (shared, heading) if not is_no_title(other)), title)
        is_category = kind_by_address(page.url) in (CATEGORY, TAG)
        titles.append((without_list_wording(title) if is_category else title) or page.title)
    return titles


def without_numbering(title: str) -> str:
    match = _NUMBERING.match(title)
    return (title[match.end() :] if match else title) or title


def without_list_wording(title: str) -> str:
    return pattern_for("list_wording").sub("", title) or title


def is_no_title(title: str) -> bool:
    return title.lower() in _NO_NAME or bool(
        _FILE_NAME.fullmatch(title) or pattern_for("post_details").fullmatch(title)
    )


def _part_counts(pages: list[Page]) -> Counter[str]:
    return Counter(part for page in pages for part in dict.fromkeys(title_parts(page.title)))


def _without_oddly_joined(name: str, pages: list[Page]) -> list[str]:
    """The pages' titles without the site's name, where none of the usual separators sets it apart."""
    # Some themes put nothing between the two: "FernhillTents".
    at_start = re.compile(rf"^{re.escape(name)}(?=[A-Z\d])")
    # "Tents : Fernhill" and "Tents « Fernhill". These marks part no other titles, since French puts them in sentences.
    after_mark = re.compile(rf"(?:\s[:«~]\s|\s?[–—]\s?|^-\s){re.escape(name)}$", re.IGNORECASE)
    titles = [page.title for page in pages]
    if sum(bool(at_start.match(title)) for title in titles) >= _SITE_WIDE * len(titles):
        titles = [at_start.sub("", title) for title in titles]
    return [_DANGLING.sub("", after_mark.sub("", title)) for title in titles]


def _without_edges(title: str, shared: set[str]) -> str:
    pieces = TITLE_SEPARATOR.split(title)  # parts, with the separators between them
    while pieces and pieces[-1] in shared:
        del pieces[-2:]
    while pieces and pieces[0] in shared:
        del pieces[:2]
    return "".join(pieces)


def _shared_words(pages: list[Page]) -> str:
    """The longest run of the start page's title that many titles hold, where no separator sets it apart."""
    words = pages[0].title.split()[: 2 * _LONGEST_SITE_NAME]
    for length in range(min(len(words), _LONGEST_SITE_NAME), 1, -1):
        for start in range(len(words) - length + 1):
            run = " ".join(words[start : start + length]).strip(",:")
            is_shared = is_widespread(sum(run in page.title for page in pages), len(pages))
            if is_shared and run[:1].isupper() and not words[start + length - 1].islower():
                return run
    return ""


def file_name(url: str) -> str:
    """The last part of the address, as words in small letters: /about-us/index.html gives "about us"."""
    path = re.sub(r"(?:/index)?(?:\.\w+)+$", "", path_of(url).lower())
    return re.sub("[-_]", " ", path.rstrip("/").rpartition("/")[2])
