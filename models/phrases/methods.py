"""The key phrase methods by name, each set up once for a site, and the choice among what they rank."""

from collections.abc import Container, Iterator
from functools import cached_property

from scipy.sparse import csr_array

from sitesummarizer.models.language.overlap import containment, word_set
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.phrases.cnc import Cnc
from sitesummarizer.models.phrases.distinctive import Distinctive
from sitesummarizer.models.phrases.kea import Kea
from sitesummarizer.models.phrases.kwd import Kwd
from sitesummarizer.models.phrases.mix import Mix
from sitesummarizer.models.phrases.table import KeyPhrase, PhraseRanker
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.phrases.tfidf import TfIdf
from sitesummarizer.models.site.categories import Category
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

_SAME_PHRASE = 0.6  # share of the shorter one's words; two phrases of two words may share one


class PhraseMethods:
    def __init__(self, site: Site, space: Space, categories_and_tags: list[Category]) -> None:
        self._site, self._space, self._categories_and_tags = site, space, categories_and_tags

    @cached_property
    def terms(self) -> Terms:
        return Terms(self._site, self._space, self._categories_and_tags)

    @cached_property
    def distinctive(self) -> Distinctive:
        return Distinctive(self._site, self._space, self.terms)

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
    """The best phrases that are no piece of each other, and whose words are not in `taken`."""
    chosen: dict[frozenset[str], KeyPhrase] = {}
    for phrase in ranked:
        words = word_set(phrase.text)
        if words not in taken and all(containment(words, other) <= _SAME_PHRASE for other in chosen):
            chosen[words] = phrase
            if len(chosen) == count:
                break
    return list(chosen.values())
