"""A topic's title: the authors' name for it where that is short, or else the noun phrase that fits it best."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.language.overlap import word_set
from sitesummarizer.models.site.names import NAME_WORDS, is_no_title, without_numbering
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.topics.naming import Namer, as_title

_MOST_CHARACTERS = 20  # in a script without spaces
_SUBTITLE = re.compile(r"\s[—–|-]\s|:\s|\s\(|[：、]")
_LAST_MARK = re.compile(r":$|(?<=[a-zà-ÿ]{4})\.$")  # "Co." and "Inc." keep theirs
_NUMBER_AT_END = re.compile(r"[\s#:–-]+\d[\d\s./–-]*$")


def without_subtitle(name: str) -> str:
    return _SUBTITLE.split(name)[0]


class Titles:
    """Gives no title twice."""

    def __init__(self, site: Site, namer: Namer, taken: frozenset[str] = frozenset()) -> None:
        self._site, self._namer = site, namer
        self._taken = {word_set(title) for title in taken}

    def title(self, pages: Ints, authors_name: str = "") -> str:
        title = next(title for title in self._candidates(pages, authors_name) if word_set(title) not in self._taken)
        self._taken.add(word_set(title))
        return title

    def _candidates(self, pages: Ints, authors_name: str) -> Iterator[str]:
        site = self._site
        if len(pages) == 1:
            authors_name = site.titles[pages[0]]
        short = self._shortened(authors_name)
        if short and self._is_short(short):
            yield short
        # Of a long name, the part that fits the pages best.
        if short:
            yield from (title for title in self._namer.titles(pages) if word_set(title) <= word_set(short))
        yield from (title for title in self._namer.titles(pages) if not word_set(title) <= word_set(site.name))
        # Where the pages share no noun at all, only their titles and the site's name are left to fall back on.
        unnumbered = Counter(_NUMBER_AT_END.sub("", site.titles[page]) for page in pages)
        page_titles = (self._shortened(title) for title, _ in unnumbered.most_common())
        yield from (title for title in page_titles if title and self._is_short(title))
        yield site.name
        yield from (f"{site.name} {number}" for number in count(2))

    def _shortened(self, name: str) -> str:
        """Each cut is made only if the name is still too long."""
        name, language = without_numbering(name), self._site.language
        if not self._is_short(name):
            name = without_subtitle(name)
        # On Acme's site, "The Acme pump owner's repair guide" is the "Pump owner's repair guide".
        needless = language.articles | set(self._site.name.lower().split())
        while not self._is_short(name) and name.partition(" ")[0].lower() in needless:
            name = name.partition(" ")[2]
        first_half = name.partition(f" {language.conjunction or '&'} ")[0]
        if not self._is_short(name) and " " in first_half and not first_half.endswith(("'s", "’s")):
            name = first_half
        if name.islower() and " " not in name:  # a tag such as swarm-robotics
            name = name.replace("-", " ")
        name = self._namer.respelled(name) if name.islower() else _LAST_MARK.sub("", name)
        return "" if is_no_title(name) else as_title(name.strip())

    def _is_short(self, name: str) -> bool:
        if self._site.language.is_unspaced and len(name) > _MOST_CHARACTERS:
            return False
        return sum(word not in ("&", "/", self._site.language.conjunction) for word in name.split()) <= NAME_WORDS
