"""llms-full.txt: the pages of llms.txt in its order, each as Markdown without the site's template."""

from collections import Counter
from collections.abc import Iterable

from sitesummarizer.feeds.escaping import raw_markdown
from sitesummarizer.feeds.hostless import markdown_without_host
from sitesummarizer.feeds.llms import address, letters, opening
from sitesummarizer.feeds.llms_contents import contents, is_only_teasers
from sitesummarizer.feeds.page_texts import PageTexts
from sitesummarizer.models.records import audit
from sitesummarizer.models.records.page import LINK_SHARE, Piece
from sitesummarizer.models.records.summary import PageEntry, Summary

# As in the summary, a text on five pages is repeated, or on most pages of a site too small for that.
_REPEATED_ON, _SHARE_OF_A_SMALL_SITE = 5, 0.6
# Amid a page's own text, a repeated paragraph is as likely a warning or a parameter that several pages need.
_SHARE_FOR_TEMPLATE_ANYWHERE = 0.5
_MOST_OWN_IN_A_MARGIN = 200  # characters: a date, a byline, the page's name in a trail
_TITLE_WITHIN = 3  # pieces


def llms_full_txt(summary: Summary, texts: PageTexts) -> bytes:
    listed = contents(summary)
    template = _Template(texts.of(page.url) for page in summary.all_pages() if _shows_the_template(page))
    parts = [_encoded(opening(summary, listed))]
    for page in listed.pages():
        # The pages that a tag's list has teasers of are here in full.
        pieces = [] if is_only_teasers(page) else _without_title(template.removed_from(texts.of(page.url)), page.title)
        heading = f"# {raw_markdown(page.title)}\nSource: {address(summary, page)}"
        blocks = [
            each.markdown if each.kind == "code" else markdown_without_host(summary, each.markdown) for each in pieces
        ]
        parts.append(_encoded([heading, *blocks]))
    return b"\n".join(parts)


def _encoded(blocks: list[str]) -> bytes:
    return ("\n\n".join(blocks) + "\n").encode(errors="replace")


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
        self._least = min(_REPEATED_ON, max(2, _SHARE_OF_A_SMALL_SITE * page_count))
        self._least_anywhere = max(self._least, _SHARE_FOR_TEMPLATE_ANYWHERE * page_count)

    def removed_from(self, pieces: list[Piece]) -> list[Piece]:
        start, end = self._margin(pieces), len(pieces) - self._margin(pieces[::-1])
        kept: list[Piece] = []
        # From the end, since a repeated heading such as "Ingredients" stays only if what it heads does.
        next_is_kept = False
        for index in reversed(range(len(pieces))):
            piece = pieces[index]
            if piece.kind == "heading" and self._is_repeated(piece):
                next_is_kept &= index > 0  # the first is a banner
            elif start <= index < end:
                next_is_kept = piece.kind == "code" or self._page_counts[hash(piece.text)] < self._least_anywhere
            else:
                next_is_kept = not (self._is_repeated(piece) or _is_link(piece))
            if next_is_kept:
                kept.append(piece)
        # A last heading has lost what it headed, such as the readers' comments.
        is_left_over = len(kept) > 1 and kept[0].kind == "heading" and kept[1].kind != "heading"
        return kept[is_left_over:][::-1]

    def _is_repeated(self, piece: Piece) -> bool:
        return piece.kind != "code" and self._page_counts[hash(piece.text)] >= self._least

    def _margin(self, pieces: list[Piece]) -> int:
        """How many pieces at this edge of a page reach to the last repeated one before its own text begins."""
        own_lengths = [0 if self._is_repeated(piece) or _is_link(piece) else len(piece.text) for piece in pieces]
        room = min(_MOST_OWN_IN_A_MARGIN, sum(own_lengths) / 2)
        margin = 0
        for number, (piece, own_length) in enumerate(zip(pieces, own_lengths, strict=True), 1):
            room -= own_length
            if room < 0:
                break
            if self._is_repeated(piece):
                margin = number
        return margin


def _is_link(piece: Piece) -> bool:
    return piece.linked > LINK_SHARE * len(piece.text)


def _without_title(pieces: list[Piece], title: str) -> list[Piece]:
    """The title stands above the page already."""
    for index, piece in enumerate(pieces[:_TITLE_WITHIN]):
        is_title = letters(piece.text) == letters(title) or (index == 0 and letters(piece.text) in letters(title))
        if piece.kind == "heading" and is_title:
            return pieces[:index] + pieces[index + 1 :]
    return pieces
