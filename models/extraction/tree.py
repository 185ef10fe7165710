"""Small questions about a node of the parsed page."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    """The elements around it, from the inside out."""
    parent = node.parent
    while parent is not None and parent.is_element_node:
        yield parent
        parent = parent.parent


def element_before(node: LexborNode) -> LexborNode | None:
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    return before


def element_after(node: LexborNode) -> LexborNode | None:
    after = node.next
    while after is not None and not after.is_element_node:
        after = after.next
    return after


def text_after(node: LexborNode) -> str:
    """The text that follows it directly, up to the next tag."""
    after = node.next
    return (after.text_content or "") if after is not None else ""


def lone_text(node: LexborNode) -> str:
    """Its text, if it holds nothing else."""
    child = node.first_child
    return (child.text_content or "") if child is not None and child.next is None and child.is_text_node else ""


def text_length(node: LexborNode) -> int:
    return len(node.text(strip=True))
