"""A topic's title, in the site's own words: a section's name, a hub's title, or its best phrases."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

import numpy as np

from sitesummarizer.models.arrays import Ints, column_counts
from sitesummarizer.models.site.names import title_parts, without_numbering
from sitesummarizer.models.site.outline import Outline
from sitesummarizer.models.site.site import Site

_LEAST_MATCH = 0.55  # F-measure between a topic's pages and those that a name stands for
_WHOLE_SITE = 0.9
_LONGEST = 60  # characters
_SUBTITLE = re.compile(r"\s[—–|-]\s|:\s|\s\(|：")
_SAYS_NOTHING = re.compile(r"(?:home|index|overview|introduction|(?:table of )?contents|untitled|\W*|.)", re.IGNORECASE)


class Titles:
    def __init__(self, site: Site, outlines: list[Outline]) -> None:
        self._site = site
        self._nearly_all = _WHOLE_SITE * site.is_original.sum()
        self._outlines = [(outline, Counter(chain.from_iterable(self._paths(outline)))) for outline in outlines]
        self._parts = [list(dict.fromkeys(title_parts(without_numbering(title)))) for title in site.titles]
        self._part_sizes = Counter(chain.from_iterable(self._parts))

    def title(self, pages: Ints, phrases: list[str], taken: set[str]) -> str:
        """`pages` come most typical first. The title is not in `taken`, and is added to it."""
        names = (_capitalized(_shortened(name)) for name in self._candidates(pages, phrases))
        title = next(name for name in names if name.casefold() not in taken and not _SAYS_NOTHING.fullmatch(name))
        taken.add(title.casefold())
        return title

    def _candidates(self, pages: Ints, phrases: list[str]) -> Iterator[str]:
        site = self._site
        if len(pages) > self._nearly_all:
            yield site.name
        if len(pages) == 1:
            yield site.titles[pages[0]]
        yield from self._section_names(pages)
        yield from self._hub_titles(pages)
        yield from self._shared_title_parts(pages)
        if len(phrases) > 1 and len(pair := f"{phrases[0]}, {phrases[1]}") <= _LONGEST * 2 / 3:
            yield pair
        yield from phrases
        yield from (site.titles[page] for page in pages[:5])
        yield from (f"{site.name[: _LONGEST // 2]} {number}" for number in count(1))

    def _paths(self, outline: Outline) -> Iterator[tuple[str, ...]]:
        return (outline.paths[page] for page in np.flatnonzero(self._site.is_original))

    def _section_names(self, pages: Ints) -> Iterator[str]:
        """One section that is the topic, or else the two largest of the sections that it joins."""
        pairs = []
        for outline, sizes in self._outlines:
            inside = Counter(chain.from_iterable(outline.paths[page] for page in pages))
            whole = [node for node, held in inside.most_common(40) if held >= 0.6 * sizes[node] and held > 1]
            whole = [node for node in whole if sizes[node] < self._nearly_all]
            if not whole:
                continue
            above = next(outline.paths[page] for page in pages if whole[0] in outline.paths[page])
            beside = [node for node in whole[1:] if inside[node] >= 0.2 * len(pages) and node not in above]
            beside = [node for node in beside if self._apart(outline, pages, whole[0], node)]
            if beside and inside[whole[0]] + inside[beside[0]] >= 0.5 * len(pages):
                names = [_shortened(self._name(outline, node)) for node in (whole[0], beside[0])]
                pairs.append(" / ".join(names) if all(names) else "")
                if inside[whole[0]] < 0.7 * len(pages) and len(pairs[-1]) <= _LONGEST:
                    yield pairs[-1]
            match = {node: 2 * inside[node] / (len(pages) + sizes[node]) for node in whole}
            best = sorted(whole, key=match.__getitem__, reverse=True)[:2]
            yield from (self._name(outline, node) for node in best if match[node] >= _LEAST_MATCH)
        yield from pairs

    def _apart(self, outline: Outline, pages: Ints, one: str, other: str) -> bool:
        return not any(one in outline.paths[page] and other in outline.paths[page] for page in pages)

    def _name(self, outline: Outline, node: str) -> str:
        hub = self._site.titles[outline.hubs[node]] if node in outline.hubs else ""
        label = outline.names.get(node, "")
        # A crumb is the authors' short name for a section; a folder's name is only a last resort.
        names = (label, hub) if outline.named_by_authors else (hub, label)
        return next((name for name in names if not _SAYS_NOTHING.fullmatch(name)), "")

    def _hub_titles(self, pages: Ints) -> Iterator[str]:
        links = self._site.graph.in_content
        inside = np.zeros(links.shape[1], np.float32)
        inside[pages] = 1
        match = 2 * (links @ inside + inside) / (np.diff(links.indptr) + 1 + len(pages))
        hub = int(match.argmax())
        if match[hub] >= _LEAST_MATCH and self._site.pages[hub].depth and inside[hub]:
            yield self._site.titles[hub]
        # Pages that all link to one page, which few others link to, as posts do to their category.
        linkers = column_counts(links[pages])
        match = 2 * linkers / (self._site.graph.content_in_link_counts + len(pages))
        hub = int(match.argmax())
        if match[hub] >= _LEAST_MATCH and self._site.pages[hub].depth and linkers[hub] > 2:
            yield self._site.titles[hub]

    def _shared_title_parts(self, pages: Ints) -> Iterator[str]:
        for part, held in Counter(chain.from_iterable(self._parts[page] for page in pages)).most_common(2):
            if held > 1 and 2 * held / (len(pages) + self._part_sizes[part]) >= _LEAST_MATCH:
                yield part


def _shortened(title: str) -> str:
    title = re.sub(r"^(?:(?:category|tag|overview):|[-–—])\s", "", without_numbering(title), flags=re.IGNORECASE)
    title = title.partition(" | ")[0].strip()
    if len(title) > _LONGEST * 2 / 3 and " / " not in title:
        title = _SUBTITLE.split(title)[0].strip()
    longest = _LONGEST + 20 * (" / " in title)
    return title if len(title) <= longest else title[:longest].rsplit(" ", 1)[0] + "…"


def _capitalized(text: str) -> str:
    """Names such as pg_dump and iPhone keep their spelling."""
    first = text.partition(" ")[0].rstrip(",").replace("-", "")
    return text[:1].upper() + text[1:] if first.isalpha() and first.islower() else text
