"""Today's pages beside the earlier run's: which are the same page, which were edited, and which are new."""

import re
from functools import cached_property

from sitesummarizer.models.comparing.absence import Absence
from sitesummarizer.models.comparing.added import added_pages
from sitesummarizer.models.comparing.edits import closest, edits
from sitesummarizer.models.comparing.other_site import refuse_by_pages
from sitesummarizer.models.extraction.stamps import without_stamps
from sitesummarizer.models.records.crawl import Crawl
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.list_addresses import ARCHIVE, CATEGORY, TAG
from sitesummarizer.models.records.packing import unpack
from sitesummarizer.models.records.page import Places
from sitesummarizer.models.records.summary import Edit, PageEntry
from sitesummarizer.models.records.urls import page_key
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.whole_text import WholeText

_HTML_SUFFIX = re.compile(r"\.html?$")
_FILLED_BY_OTHERS = (TAG, ARCHIVE, CATEGORY)  # these change whenever a page is added
# Where the earlier run has no digests, a page's count of words tells an edit.
_WORDS_IN_A_STAMP = 2  # by which two stamps may differ: "today" and "3 days ago"
_FEW_PAGES = 3


class PagePairs:
    def __init__(self, site: Site, whole_text: WholeText, places: Places, crawl: Crawl, earlier: Earlier) -> None:
        """Raises ArgumentError if the earlier run was of another site."""
        self._site, self._whole_text, self.earlier = site, whole_text, earlier
        self._start = site.pages[0].url
        self._earlier_template = frozenset(earlier.summary.template_checksums)
        numbers = {page.url: number for number, page in enumerate(site.pages)}
        own = {page_key(url): number for url, number in numbers.items()}
        leads_to = {key: numbers[url] for key, (url, _) in places.items() if url in numbers} | own
        leads_to |= {
            page_key(url): leads_to[page_key(to)]
            for url, to in earlier.checked.items()
            if to and page_key(to) in leads_to
        }
        keyed = [(self._key(page.url), page) for page in earlier.summary.all_pages()]
        leads_to = _respelt({key for key, _ in keyed}, own) | leads_to
        self.absence = Absence(earlier, self._start, set(leads_to), crawl)

        self.then: dict[int, PageEntry] = {own[key]: page for key, page in keyed if key in own}  # by today's number
        self.moved = 0
        self.removed = list(self.absence.gone)
        for key, page in keyed:
            if key in own or key not in leads_to:
                continue
            if leads_to[key] not in self.then:
                self.then[leads_to[key]] = page
                self.moved += 1
            elif not page.duplicate_of:  # it now sends its readers to another page, such as the start page
                self.removed.append(page)
        refuse_by_pages(earlier, self._start, site.name, len(self.then), len(site.pages))
        self.added = added_pages(site, earlier, set(self.then))

    @cached_property
    def edited(self) -> set[int]:
        return {
            page for page in self.then if self._site.list_kinds[page] not in _FILLED_BY_OTHERS and self._is_edited(page)
        }

    def edits_of(self, page: int) -> list[Edit]:
        site, then = self._site, self.then[page]
        if not site.pages[page].document.may_be_quoted:
            return []
        now = self._whole_text.quotable_text(page, self._earlier_template)
        if self.earlier.texts and then.url in self.earlier.texts:
            before = [text for text in unpack(self.earlier.texts[then.url]) if not self._whole_text.is_template(text)]
            return edits(before, now, site.corpus.grammar)
        return [Edit(sentence, closest(sentence, now, site.corpus.grammar)) for sentence in self._lost_quotes(page)]

    def _key(self, url: str) -> str:
        return self.earlier.key_now(url, self._start)

    def _is_edited(self, page: int) -> bool:
        then = self.then[page]
        if then.digest:
            return not self._whole_text.is_unchanged(page, then.digest, self._earlier_template)
        return page in self._of_another_length or bool(self._lost_quotes(page))

    @cached_property
    def _of_another_length(self) -> set[int]:
        """If most pages are, the words were counted in another way, as by another preset."""
        words = self._site.word_counts
        differing = {page for page, then in self.then.items() if abs(words[page] - then.words) > _WORDS_IN_A_STAMP}
        return differing if len(differing) <= max(_FEW_PAGES, len(self.then) / 2) else set()

    def _lost_quotes(self, page: int) -> list[str]:
        """The sentences that the earlier summary quotes from this page, and that it no longer has."""
        blocks, document = self._whole_text.pages[page].blocks(), self._site.pages[page].document
        text = _squeezed("".join([document.description, *(block.text for block in blocks)]))
        quotes = self._quotes.get(self.then[page].url, ())
        return [quote for quote in quotes if quote == without_stamps(quote) and _squeezed(quote.strip("…")) not in text]

    @cached_property
    def _quotes(self) -> dict[str, dict[str, None]]:
        """By address. A duplicate's best sentence is its original's."""
        summary = self.earlier.summary
        quotes = {page.url: {page.best_sentence: None} for page in summary.all_pages() if not page.duplicate_of}
        for topic in [*summary.topics, *(part for each in summary.topics for part in each.subtopics)]:
            for sentence in topic.key_sentences:
                quotes.setdefault(sentence.url, {})[sentence.text] = None
        return quotes


def _respelt(then: set[str], now: dict[str, int]) -> dict[str, int]:
    """The earlier keys whose page has only gained or lost its suffix, as a mirror saves /eggs as eggs.html."""
    new = {_HTML_SUFFIX.sub("", key): page for key, page in now.items() if key not in then}
    return {key: new[bare] for key in then - now.keys() if (bare := _HTML_SUFFIX.sub("", key)) in new}


def _squeezed(text: str) -> str:
    """Releases differ in the spaces that they put around markup."""
    return "".join(text.split())
