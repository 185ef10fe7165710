"""What changed on a page, where the earlier run kept only checksums of it: a summary's JSON does."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from struct import pack
from zlib import crc32

from sitesummarizer.models.comparing.differences import Difference
from sitesummarizer.models.extraction.stamps import is_date_stamp, without_dates_and_tokens
from sitesummarizer.models.extraction.view import Fingerprint, View
from sitesummarizer.models.records.page import LINK_SHARE

# The rest of this file's constants are those of releases 0.3.0 and 0.4.0, whose digests it must give again.
_LAST_CHARACTERS = 120
_AGE_OR_COUNT = re.compile(
    r"""(?<![\w,.])\d\d?\ (?:sec|min|hour|day|week|month|year)[a-z]*\ ago\b
    | \b\d[\d,.]*k?\ (?:views|hits|likes|comments?)\b | \b(?:views|hits|visitors):\ \d[\d,.]*""",
    re.VERBOSE | re.IGNORECASE,
)
_MAY_BE_A_DATE = re.compile(r"\d(?:\d{3}|[-/.]\d+[-/.]\d|:\d\d)")
_TEMPLATE_SHARE, _ALWAYS_TEMPLATE = 0.25, 25


def by_fingerprints(moved: Fingerprint, *, is_list: bool, its_links_changed_pages: bool) -> Iterator[Difference]:
    """`moved` is today's fingerprint less the earlier one."""
    has_other_entries = bool(moved.anchors and moved.targets)
    if moved.text or moved.outward_links:
        is_teasers = is_list and has_other_entries
        yield Difference("entries" if is_teasers else "text", (moved.text, moved.outward_links))
    elif moved.anchors or moved.targets:
        is_teasers = is_list or has_other_entries or its_links_changed_pages
        yield Difference("entries" if is_teasers else "text", (moved.anchors, moved.targets))
    if moved.frame:
        yield Difference("frame", moved.frame)
    if moved.exact and not any(moved[:-1]):
        yield Difference("other", None)


class OldDigests:
    """Releases 0.3.0 and 0.4.0 kept a digest of each page's paragraphs, without those that many pages share."""

    def __init__(self, views: Iterable[View], template_then: list[int]) -> None:
        then = set(template_then)
        self._checksums = [[each for each in _checksums(view) if each not in then] for view in views]
        copies = Counter(each for checksums in self._checksums for each in set(checksums))
        least = max(2, min(_ALWAYS_TEMPLATE, _TEMPLATE_SHARE * len(self._checksums)))
        self._template_now = {each for each, pages in copies.items() if pages >= least}

    def matches(self, page: int, digest: str) -> bool:
        checksums = self._checksums[page]
        return digest in (_digest(checksums), _digest([each for each in checksums if each not in self._template_now]))


def _checksums(view: View) -> Iterator[int]:
    blocks = [block for block in view.blocks if block.linked <= LINK_SHARE * len(block.text) or block.rank == 1]
    for previous, block in zip([None, *blocks], blocks, strict=False):
        if block.region != "content" and block.rank != 1:
            continue
        end = block.text[-_LAST_CHARACTERS:]
        text = block.text[:-_LAST_CHARACTERS] + _AGE_OR_COUNT.sub("", without_dates_and_tokens(end))
        is_date = _MAY_BE_A_DATE.search(end) and is_date_stamp(block, previous)
        if not is_date and (text == block.text or any(map(str.isalnum, text))):
            yield crc32(text.encode(errors="replace"))


def _digest(checksums: list[int]) -> str:
    return blake2b(pack(f"<{len(checksums)}I", *checksums), digest_size=8).hexdigest()
