"""Whether a page is a thread, whose replies are its content. Under an article, they are only readers' comments."""

import re
from urllib.parse import urlsplit

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction.marks import COMMENT_PARTS, marks_of
from sitesummarizer.models.extraction.metadata import Thing
from sitesummarizer.models.extraction.tree import ancestors
from sitesummarizer.models.records.page import Document

_THREAD_TYPES = ("DiscussionForumPosting", "QAPage")
# A shop that is built on a blog's software keeps its reviews as comments.
_THREAD_SELECTOR = ", ".join([*(f"[itemtype$={name}]" for name in _THREAD_TYPES), "#reviews > #comments"])
_THREAD_ADDRESS = re.compile(r"/(?:forums?|threads?|questions?|discussions?|t|viewtopic|showthread)[/.?]")
_MEMBER_ADDRESS = re.compile(r"(?:^|/)((?:u|users?|members?|memberlist|profile)(?:\.php)?[/?]|[~@])(?!log|reg|sign)\w")
_MOST_MEMBERS = 20  # links looked at; the opening post's author and the first to reply come early


def is_thread(body: LexborNode, url: str, document: Document, things: list[Thing]) -> bool:
    """It says so, or its address does, or it is opened by a member of the site like those who reply."""
    if any(name in str(thing.get("@type")) for thing in things for name in _THREAD_TYPES):
        return True
    if (body.parent or body).css_first(_THREAD_SELECTOR) is not None:
        return True
    if document.kind:  # a product's comments are its reviews
        return document.kind == "product"
    return bool(_THREAD_ADDRESS.search(url)) or _is_opened_by_a_member(body, urlsplit(url).netloc)


def _is_opened_by_a_member(body: LexborNode, host: str) -> bool:
    members = []
    for link in body.css("a[href]"):
        href = link.attributes["href"] or ""
        if (match := _MEMBER_ADDRESS.search(href)) and ("//" not in href or f"//{host}/" in href):
            members.append((match[1], link))
    first_places: dict[str, int] = {}  # by the form of the address
    for form, link in members[:_MOST_MEMBERS]:
        place = _comments_around(link)
        if first_places.setdefault(form, place) != place and place:
            return True
    return False


def _comments_around(link: LexborNode) -> int:
    """The identity of the outermost element around it that is marked as comments, or 0."""
    place = 0
    for node in ancestors(link):
        attributes = node.attributes
        marks, is_named = marks_of(node.tag or "", attributes), "comment" in (attributes.get("class") or "")
        if node.tag not in ("body", "html") and (is_named or (marks and marks.part in COMMENT_PARTS)):
            place = node.mem_id
    return place
