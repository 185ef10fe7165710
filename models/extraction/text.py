"""A page's text: its paragraphs up to the size limit, its anchor text and its special text."""

from itertools import compress

from sitesummarizer.models.records.page import Block, Document, Kind, Page

_ANALYSED = 14_000  # characters: a page's opening, with as much again for template text before it


def truncate(blocks: list[Block], limit: int) -> tuple[list[Block], bool]:
    """The blocks within `limit` characters, and whether content was cut (2008, A.5).

    Links and menus have an allowance of their own, so that a long sidebar cannot crowd out the article. Readers'
    comments are left out, since they are not the site's words.
    """
    if blocks and blocks[-1].region == "comments":  # they come last
        blocks = [block for block in blocks if block.region != "comments"]
    if sum([len(block.text) for block in blocks]) <= limit:
        return blocks, False
    kept: list[Block] = []
    room = {True: limit, False: limit}
    for block in blocks:
        is_menu = block.region != "content" or block.linked == len(block.text)
        if len(block.text) <= room[is_menu]:
            kept.append(block)
        elif room[is_menu] > 0:
            kept.append(block._replace(text=block.text[: room[is_menu]]))
        room[is_menu] -= len(block.text)
    return kept, room[False] < 0


def is_menu_entry(block: Block) -> bool:
    """The page's links tell all that these would."""
    return block.region == "menu" and block.linked == len(block.text) and block.kind != "heading"


def leads_on(text: str, kind: Kind) -> bool:
    """Whether it says little without the lines after it."""
    return kind in ("cell", "term") or text.endswith((":", "："))


def without_menu_entries(blocks: list[Block]) -> list[Block]:
    """One stays after content that leads on, or a quotation would run on to whatever follows the menu."""
    return [
        block
        for before, block in zip([Block(""), *blocks], blocks, strict=False)
        if block.region != "menu"
        or not is_menu_entry(block)
        or (before.region == "content" and leads_on(before.text, before.kind))
    ]


def analysed_part(paragraphs: list[Block]) -> tuple[list[bool], int]:
    """Which paragraphs the default method reads: short ones, and the start of the text. And the words left."""
    chosen, room, words_left = [], _ANALYSED, 0
    for block in paragraphs:
        length = len(block.text)
        if block.kind == "code":
            chosen.append(False)
        elif block.region != "content":
            chosen.append(not is_menu_entry(block))
        elif block.kind == "heading" or block.linked == length:
            chosen.append(True)
        elif room > 0:
            chosen.append(True)
            room -= length
        else:
            chosen.append(False)
            words_left += block.text.count(" ") + 1
    return chosen, words_left


def keep_analysed_part(page: Page) -> None:
    """Doing it twice changes nothing."""
    chosen, words_left = analysed_part(page.paragraphs)
    page.paragraphs = list(compress(page.paragraphs, chosen))
    page.words_left_out += words_left
    page.anchor_text, page.special_text = [], []


def page_title(document: Document) -> str:
    headings = (block for block in document.blocks if block.kind == "heading" and block.region != "comments")
    return document.title or next((block.text[:300] for block in headings), "")


def special_text(title: str, paragraphs: list[Block]) -> list[str]:
    """The title, headings, and bold or italic text (2004, section 5)."""
    special = [title] if title else []
    for paragraph in paragraphs:
        if paragraph.kind == "heading":
            special.append(paragraph.text)
        elif paragraph.emphasized:
            special += paragraph.emphasized
    return special


def anchor_text(document: Document) -> list[str]:
    return [link.anchor for link in document.links if link.anchor]
