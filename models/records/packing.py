"""A page's paragraphs, compressed. As strings, the text of a thousand pages takes 50 MB in each process that has it."""

from isal import isal_zlib

from sitesummarizer.models.errors import InputError

_LARGEST_PAGE = 64 * 2**20  # bytes; far above what SITE_TEXT_LIMIT leaves of one


def pack(paragraphs: list[str]) -> bytes:
    text = "".join(paragraph.replace("\n", " ") + "\n" for paragraph in paragraphs)
    return isal_zlib.compress(text.encode(errors="replace"))


def unpack(packed: bytes) -> list[str]:
    """Raises InputError, since it may come from a file."""
    try:
        text = isal_zlib.decompressobj().decompress(packed, _LARGEST_PAGE).decode(errors="replace")
    except isal_zlib.error:  # type: ignore[misc]
        raise InputError("since: the saved crawl is damaged (a page's text does not decompress)") from None
    return text.split("\n")[:-1]
