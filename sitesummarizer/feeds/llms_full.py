"""llms-full.txt: the pages of llms.txt in its order, each as Markdown without the site's template."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, groupby

from sitesummarizer.feeds.escaping import raw_markdown
from sitesummarizer.feeds.hostless import markdown_without_host
from sitesummarizer.feeds.llms import address, letters, opening
from sitesummarizer.feeds.llms_contents import contents, is_only_teasers
from sitesummarizer.feeds.page_texts import PageTexts
from sitesummarizer.models.records import audit
from sitesummarizer.models.records.page import LINK_SHARE, Piece
from sitesummarizer.models.records.summary import PageEntry, Summary

# A text that many pages lack tells them from the others, as a warning or "In stock" does. So it is no template.
_TEMPLATE_SHARE = 0.8
_REPEATED_ON = 5  # pages; a line of links on so many is a menu, if it stands at their edge
_LINKS_OF_A_MENU = 5  # lines; a warning may stand between fewer
_TITLE_WITHIN = 3  # pieces


def llms_full_txt(summary: Summary, texts: PageTexts) -> bytes:
    listed, writer = contents(summary), PageWriter(summary, texts)
    # The pages that a tag's list has teasers of are here in full.
    pages = (writer.markdown(page, with_text=not is_only_teasers(page)) for page in listed.pages())
    return b"\n".join(part.encode(errors="replace") for part in chain([_joined(opening(summary, listed))], pages))


class PageWriter:
    def __init__(self, summary: Summary, texts: PageTexts) -> None:
        self._summary, self._texts = summary, texts
        self._template = _Template(texts.of(page.url) for page in summary.all_pages() if _shows_the_template(page))

    def markdown(self, page: PageEntry, *, with_text: bool = True) -> str:
        """Its title, its address, and its own text."""
        summary = self._summary
        pieces = _without_title(self._template.removed_from(self._texts.of(page.url)), page.title) if with_text else []
        blocks = [
            each.markdown if each.kind == "code" else markdown_without_host(summary, each.markdown) for each in pieces
        ]
        return _joined([f"# {raw_markdown(page.title)}\nSource: {address(summary, page)}", *blocks])


def _joined(blocks: list[str]) -> str:
    return "\n\n".join(blocks) + "\n"


def _shows_the_template(page: PageEntry) -> bool:
    """Duplicates and lists repeat other pages' own text, which is no template for that."""
    return not page.duplicate_of and not (page.depth and audit.is_list(page))


class _Template:
    """What the site repeats from page to page without marking it as a menu or a footer."""

    def __init__(self, pages: Iterable[list[Piece]]) -> None:
        self._page_counts: Counter[int] = Counter()  # by the hash of a text
        page_count = 0
        for pieces in pages:
            self._page_counts.update({hash(piece.text) for piece in pieces})
            page_count += 1
        self._least = max(2, min(_TEMPLATE_SHARE * page_count, page_count - 1))  # the start page may be unlike the rest

    def removed_from(self, pieces: list[Piece]) -> list[Piece]:
        pieces = self._without_menus(pieces)
        start, end = self._margin(pieces), len(pieces) - self._margin(pieces[::-1])
        kept: list[Piece] = []
        # From the end, since a repeated heading such as "Ingredients" stays only if some of what it heads does.
        heads_something = False
        for index, piece in reversed(list(enumerate(pieces))):
            if piece.kind not in ("heading", "term"):
                is_kept = start <= index < end and not self._is_template(piece)
                heads_something = is_kept or (heads_something and index >= start)
            else:
                is_banner = index == 0 and piece.kind == "heading" and self._is_template(piece)
                is_kept = self._copies(piece) < _REPEATED_ON and not self._is_template(piece)
                is_kept = heads_something = is_kept or (heads_something and not is_banner)
            if is_kept:
                kept.append(piece)
        return kept[::-1]

    def _without_menus(self, pieces: list[Piece]) -> list[Piece]:
        """A part of the site may have a menu of its own: a repeated run of links, with their dates or counts."""
        kept = []
        for is_repeated, same in groupby(pieces, lambda piece: self._copies(piece) >= _REPEATED_ON):
            run = list(same)
            links = [index for index, piece in enumerate(run) if is_repeated and _is_link(piece)]
            kept += run[: links[0]] + run[links[-1] + 1 :] if len(links) >= _LINKS_OF_A_MENU else run
        return kept

    def _copies(self, piece: Piece) -> int:
        return self._page_counts[hash(piece.text)]

    def _is_template(self, piece: Piece) -> bool:
        return piece.kind != "code" and self._copies(piece) >= (2 if piece.is_in_box else self._least)

    def _margin(self, pieces: list[Piece]) -> int:
        """How many pieces at this edge of a page are template, or repeated links."""
        for number, piece in enumerate(pieces):
            if not (self._is_template(piece) or (_is_link(piece) and self._copies(piece) >= _REPEATED_ON)):
                return number
        return len(pieces)


def _is_link(piece: Piece) -> bool:
    return piece.linked > LINK_SHARE * len(piece.text)


def _without_title(pieces: list[Piece], title: str) -> list[Piece]:
    """The title stands above the page already."""
    for index, piece in enumerate(pieces[:_TITLE_WITHIN]):
        is_title = letters(piece.text) == letters(title) or (index == 0 and letters(piece.text) in letters(title))
        if piece.kind == "heading" and is_title:
            return pieces[:index] + pieces[index + 1 :]
    return pieces
