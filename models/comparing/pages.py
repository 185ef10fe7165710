"""Today's pages beside the earlier run's: which are the same page, and which are new, gone or unchecked."""

from sitesummarizer.models.comparing.absence import Absence
from sitesummarizer.models.comparing.added import added_pages
from sitesummarizer.models.comparing.other_site import refuse_by_pages
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.extraction.view import View, leads_to_a_page
from sitesummarizer.models.records.crawl import NOINDEX, Crawl
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.page import Places
from sitesummarizer.models.records.summary import PageEntry
from sitesummarizer.models.records.urls import page_key, site_of, without_html_suffix
from sitesummarizer.models.site.site import Site

_LONGEST_STAND_IN = 40  # words


class PagePairs:
    """Today's pages are known by their numbers."""

    def __init__(self, site: Site, places: Places, crawl: Crawl, earlier: Earlier) -> None:
        """Raises InputError if the earlier run was of another site, or if a stand-in has taken this one's place."""
        self._site, self.start = site, site.pages[0].url
        numbers = {page.url: number for number, page in enumerate(site.pages)}
        own = {page_key(url): number for url, number in numbers.items()}
        leads_to = {key: numbers[url] for key, (url, _) in places.items() if url in numbers} | own
        checked = {page_key(url): page_key(to) for url, to in earlier.checked.items() if to}
        leads_to |= {key: leads_to[to] for key, to in checked.items() if to in leads_to}
        keyed = [(earlier.key_now(page.url, self.start), page) for page in earlier.summary.all_pages()]
        self.leads_to = leads_to = _respelt({key for key, _ in keyed}, own) | leads_to
        self.earlier = earlier

        absence = Absence(earlier, self.start, set(leads_to), crawl)
        self.removed = absence.gone
        self.now_noindex = [page for page, reason in absence.unchecked if reason == NOINDEX]
        self.unchecked = [(page, reason) for page, reason in absence.unchecked if reason != NOINDEX]
        self.then: dict[int, PageEntry] = {}
        self.stand_ins: set[int] = set()
        self.moved = 0
        # A page that is still at its address comes before those that now lead to it.
        for key, page in sorted(keyed, key=lambda pair: pair[0] not in own):
            if key in leads_to:
                self._pair(page, leads_to[key], has_moved=key not in own)
        refuse_by_pages(earlier, self.start, site.name, len(self.then) + len(self.stand_ins), len(site.pages))
        if 0 in self.stand_ins and len(site.pages) < len(keyed):
            raise InputError(f"cannot read {self.start}: in place of the site, it {self._shows_only(0)}")

        barred = {
            earlier.key_now(skip.url, self.start)
            for skip in earlier.summary.crawl.skipped_addresses
            if skip.rule == NOINDEX
        }
        self.was_noindex = sorted(number for key, number in own.items() if key in barred and number not in self.then)
        self.added = added_pages(site, crawl, earlier, {*self.then, *self.stand_ins, *self.was_noindex})

    def view(self, page: int) -> View:
        return View.unpack(self._site.pages[page].document.view)

    def _pair(self, page: PageEntry, number: int, *, has_moved: bool) -> None:
        if self._stands_in_for(page, number):
            self.stand_ins.add(number)
            self.unchecked.append((page, f"it {self._shows_only(number)}"))
        elif number not in self.then:
            self.then[number] = page
            self.moved += has_moved
        elif not page.duplicate_of:  # it now sends its readers to another page, such as the start page
            self.removed.append(page)

    def _stands_in_for(self, then: PageEntry, number: int) -> bool:
        """As "Server busy" does in any language: a few words, with neither the page's title nor the site's links."""
        if self._site.word_counts[number] > min(_LONGEST_STAND_IN, then.words + _LONGEST_STAND_IN * (then.depth == 0)):
            return False
        view = self.view(number)
        if then.fingerprint == self._site.pages[number].document.fingerprint or then.title == then.url:
            return False
        text = " ".join([view.title, self._site.titles[number], *(block.text for block in view.blocks)])
        has_links = any(leads_to_a_page(link.url, [site_of(view.url)]) for link in view.links)
        return not has_links and then.title.rstrip("…").casefold() not in text.casefold()

    def _shows_only(self, number: int) -> str:
        view = self.view(number)
        text = " ".join(block.text for block in view.blocks if block.quotable) or view.title
        return f"shows only “{text[:200]}”" if text and view.may_be_quoted else "shows next to nothing"


def _respelt(then: set[str], now: dict[str, int]) -> dict[str, int]:
    """The earlier keys whose page has only gained or lost its suffix, as a mirror saves /eggs as eggs.html."""
    new = {without_html_suffix(key): page for key, page in now.items() if key not in then}
    return {key: new[bare] for key in then - now.keys() if (bare := without_html_suffix(key)) in new}
