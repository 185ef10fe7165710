"""The key phrase methods by name, each set up once for a site, and the choice among what they rank."""

import re
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import islice

from scipy.sparse import csr_array

from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.phrases.cnc import Cnc
from sitesummarizer.models.phrases.distinctive import Distinctive
from sitesummarizer.models.phrases.kea import Kea
from sitesummarizer.models.phrases.kwd import Kwd
from sitesummarizer.models.phrases.mix import Mix
from sitesummarizer.models.phrases.table import KeyPhrase, PhraseRanker
from sitesummarizer.models.phrases.tfidf import TfIdf
from sitesummarizer.models.site.site import Site


class PhraseMethods:
    def __init__(self, site: Site) -> None:
        self._site = site

    @cached_property
    def distinctive(self) -> Distinctive:
        return Distinctive(self._site)

    @cached_property
    def kwd(self) -> Kwd:
        return Kwd(self._site)

    def ranker(self, name: str) -> PhraseRanker:
        """The papers take key phrases from narrative text; a site with none gives what it has."""
        if name in ("distinctive", "kwd"):
            return self.kwd if name == "kwd" else self.distinctive
        if name == "mix":
            return Mix(self.kwd, self.ranker("cnc"))
        return self._build(name, self._site.narrative if len(self._site.narrative.words) else self._site.text)

    def feature_counts(self, name: str) -> csr_array:
        """Pages by terms, over all their text, for clustering."""
        return self._build(name, self._site.text).feature_counts()

    def _build(self, name: str, stream: Stream) -> Cnc | Kea | TfIdf:
        pages = len(self._site.pages)
        if name == "kea":
            return Kea(stream, pages, self._site.classifiers["kea"])
        return Cnc(stream, pages) if name == "cnc" else TfIdf(stream, pages)


def distinct(ranked: Iterator[KeyPhrase], count: int, taken: Container[frozenset[str]] = ()) -> list[KeyPhrase]:
    """The best phrases that are no piece of each other and not in `taken`."""

    def fresh() -> Iterator[KeyPhrase]:
        chosen: list[frozenset[str]] = []
        for phrase in ranked:
            words = pieces(phrase.text)
            if words not in taken and not any(_overlap(words, other) for other in chosen):
                chosen.append(words)
                yield phrase

    return list(islice(fresh(), count))


def pieces(text: str) -> frozenset[str]:
    """Words without their plural s; single characters in scripts that have no spaces."""
    return frozenset(word.removesuffix("s") for word in re.findall(r"[一-鿿ぁ-ヿ]|[^\W一-鿿ぁ-ヿ]+", text.casefold()))


def _overlap(one: frozenset[str], other: frozenset[str]) -> bool:
    return len(one & other) > min(len(one), len(other)) * 0.6
