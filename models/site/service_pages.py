"""Pages that serve the site rather than say what it is about: legal, login, contact and search pages, and indexes."""

import re

from sitesummarizer.models.language.profiles import LANGUAGES
from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.urls import path_of

_FORM_WORDS = 120  # a login or search page has fewer; a manual's page about logging in has more
_LOGIN_FORM_WORDS = 30  # with so few beside a password field, the form is all that the page is
_CAPTION_WORDS = 20  # a gallery gives each picture a page, titled with its file's name
_PICTURES_NAME = re.compile(
    r"(?i:(?:img|dsc[fn]?|image|photo|screen[ -]?shot)[\d\s._-]{3,}(?:at[\d\s.]+(?:[ap]m)?)?)|[a-z\d]+(?:-[a-z\d]+){2,}"
)
_DATED = re.compile(r"/(?:19|20)\d\d/\d\d/")
_LIST_SHARE = 0.5  # an index has less than this share of text of its own


def _pattern(reason: str) -> re.Pattern[str]:
    names = [language.service_titles[reason] for language in LANGUAGES if reason in language.service_titles]
    return re.compile("|".join(names), re.IGNORECASE | re.VERBOSE)


_PATTERNS = {reason: _pattern(reason) for reason in LANGUAGES[0].service_titles}


def service_reason(page: Page, title: str, own_words: int, all_words: int, asks_password: bool) -> str | None:
    """`own_words` are those outside links and repeated text; `all_words` count those too, but not menus."""
    path = re.sub(r"(?:/index)?\.\w+$", "", path_of(page.url).lower())
    file_name = re.sub(r"[-_]", " ", path.rstrip("/").rpartition("/")[2])
    is_form, is_index = own_words < _FORM_WORDS, own_words < _LIST_SHARE * all_words
    for reason, pattern in _PATTERNS.items():
        has_the_shape = reason == "legal" or (is_index if reason.endswith("list") else is_form)
        # Every folder has a file named index, so an archive list is known by its title alone.
        # A file at a dated address is a post, even one called privacy.html.
        is_file_telling = reason != "archive list" and not _DATED.search(path)
        has_the_name = pattern.fullmatch(title) or (is_file_telling and pattern.fullmatch(file_name))
        if has_the_shape and has_the_name:
            return reason
    if (page.document.is_attachment and is_form) or (own_words < _CAPTION_WORDS and _PICTURES_NAME.fullmatch(title)):
        return "picture"
    return "login" if asks_password and own_words < _LOGIN_FORM_WORDS else None
