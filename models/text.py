"""A page's text: its paragraphs up to the size limit, its anchor text and its special text."""

from models.page import Block, Document


def truncate(blocks: list[Block], limit: int) -> tuple[list[Block], bool]:
    """The blocks within `limit` characters, and whether content was cut (2008, A.5).

    Links and menus have an allowance of their own, so that a long sidebar cannot crowd out the article.
    """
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


def page_title(document: Document) -> str:
    return document.title or next((block.text[:300] for block in document.blocks if block.kind == "heading"), "")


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
