"""The papers' key phrase methods by name."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.papers.cnc import Cnc
from sitesummarizer.models.papers.kea import Kea
from sitesummarizer.models.papers.kwd import Kwd
from sitesummarizer.models.papers.tfidf import TfIdf
from sitesummarizer.models.phrases.table import KeyPhrase, PhraseRanker
from sitesummarizer.models.site.site import Site

_FROM_EACH = 25


class Mix:
    """KWD's words and CNC's terms, merged by normalised weight. The 2008 paper only names it."""

    def __init__(self, *rankers: PhraseRanker) -> None:
        self._rankers = rankers

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        merged = []
        for ranker in self._rankers:
            phrases = list(islice(ranker(pages), _FROM_EACH))
            total = sum(phrase.score for phrase in phrases) or 1
            merged += [replace(phrase, score=phrase.score / total) for phrase in phrases]
        return iter(sorted(merged, key=lambda phrase: -phrase.score))


def ranker(site: Site, name: str) -> PhraseRanker:
    """The papers take key phrases from narrative text; a site with none gives what it has."""
    if name == "kwd":
        return Kwd(site)
    if name == "mix":
        return Mix(Kwd(site), ranker(site, "cnc"))
    return _build(site, name, site.narrative if len(site.narrative.words) else site.text)


def feature_counts(site: Site, name: str) -> csr_array:
    """Pages by terms, over all their text, for clustering."""
    return _build(site, name, site.text).feature_counts()


def _build(site: Site, name: str, stream: Stream) -> Cnc | Kea | TfIdf:
    pages = len(site.pages)
    if name == "kea":
        return Kea(stream, pages, site.classifiers["kea"])
    return Cnc(stream, pages) if name == "cnc" else TfIdf(stream, pages)
