"""Pages that serve the site rather than say what it is about."""

import re

from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.urls import path_of

_NAMES = {
    "legal": r"""(?:our\s|website\s|site\s)?(?:privacy|cookies?|data\sprotection)
        (?:\s(?:and|&)\s\w+)?\s?(?:policy|notice|statement)
        |privacy|terms|terms\s(?:of\s(?:use|service|sale)|(?:and|&)\sconditions)(?:\s(?:and|&)\s.+)?|tos
        |legal(?:\s(?:notices?|information))?|disclaimer|imprint|copyright(?:\snotice)?|accessibility\sstatement
        |(?:history\sand\s)?licen[sc]e|impressum|datenschutz(?:erklärung)?|agb|mentions\sl[ée]gales|aviso\slegal
        |pol[ií]tica\sde\s(?:privacidad|cookies)|politique\sde\sconfidentialit[ée]|プライバシーポリシー|利用規約|隐私政策
        |политика\sконфиденциальности""",
    "login": r"""log\s?(?:in|out)|sign\s?(?:in|out|up)|(?:my|your|create(?:\san)?)\saccount
        |(?:forgot|lost|reset)\s(?:your\s)?password
        |(?:shopping\s|your\s)?(?:cart|basket)|checkout|wishlist|wp\slogin|anmelden|warenkorb|connexion|panier""",
    "search": r"search(?:\sresults?(?:\sfor\s.*)?)?|suche|recherche|buscar|поиск|検索|搜索",
    "archive list": r"""archives?|site\s?map|(?:general\s|alphabetical\s|keyword\s)?index(?:\s[–-]\s\w+)?
        |\w+\smodule\sindex
        |(?:table\sof\s)?contents|all\s(?:posts|tags)|(?:(?:monthly\s|yearly\s)?archives?|month|year|author):\s.+
        |.+\s(?:[-|–]\s)?page\s\d+(?:\sof\s\d+)?|page\s\d+(?:\sof\s\d+)?""",
    "tag list": r"tags|(?:tag|tag\sarchives?):\s.+|(?:posts?\s|articles\s)?tagged\s.+",
}
_PATTERNS = {reason: re.compile(names, re.IGNORECASE | re.VERBOSE) for reason, names in _NAMES.items()}
_ADDRESSES = {
    "tag list": re.compile(r"/tag(?:s|ged)?/"),
    "archive list": re.compile(r"/(?:page/\d+|authors?/[^/]+|(?:19|20)\d\d(?:/\d\d){0,2})/?(?:index\.\w+)?$"),
}
_LIST_SHARE = 0.5  # a list has less than this share of text of its own
_FORM_WORDS = 120  # a login or search page has fewer; a manual's page about logging in has more


def utility_reason(page: Page, title: str, own_words: int, all_words: int) -> str | None:
    """`own_words` are those outside links and repeated text; `all_words` count those too, but not menus."""
    path = path_of(page.url).lower()
    name = re.sub(r"[-_]", " ", re.sub(r"(?:/index)?\.\w+$", "", path).rstrip("/").rpartition("/")[2])
    is_small = own_words < _FORM_WORDS
    is_list = own_words < _LIST_SHARE * all_words
    fits = {"legal": True, "login": is_small, "search": is_small, "archive list": is_list, "tag list": is_list}
    for reason, pattern in _PATTERNS.items():
        if fits[reason] and (pattern.fullmatch(title) or (reason != "archive list" and pattern.fullmatch(name))):
            return reason
    if page.document.has_password_field and own_words < _FORM_WORDS / 4:
        return "login"
    return next((reason for reason, pattern in _ADDRESSES.items() if is_list and pattern.search(path)), None)
