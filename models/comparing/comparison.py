"""Compare each page with its earlier self, by the best that the earlier run kept of it."""

from collections.abc import Callable
from functools import cache, cached_property

from sitesummarizer.models.comparing.checksums import OldDigests, by_fingerprints
from sitesummarizer.models.comparing.differences import Difference, PageDifferences, Target
from sitesummarizer.models.comparing.edits import closest
from sitesummarizer.models.comparing.pages import PagePairs
from sitesummarizer.models.extraction.stamps import without_stamps
from sitesummarizer.models.extraction.view import Fingerprint, View, leads_to_a_page, target_key
from sitesummarizer.models.records import audit
from sitesummarizer.models.records.list_addresses import turn_of
from sitesummarizer.models.records.summary import Edit, PageEntry
from sitesummarizer.models.records.urls import page_key, site_of
from sitesummarizer.models.site.site import Site

# Where the earlier run has no checksums at all, a page's count of words tells an edit.
_WORDS_IN_A_STAMP = 2  # by which two stamps may differ: "today" and "3 days ago"
_FEW_PAGES = 3


class _Run:
    """One run's pages, as the targets of links."""

    def __init__(self, pairs: PagePairs, pages: dict[str, Target], address_now: Callable[[str], str]) -> None:
        self._pairs, self._pages, self._address_now = pairs, pages, address_now
        self._sites = {site_of(pairs.start), site_of(pairs.earlier.summary.url)}
        self.key, self.page = cache(self._key), cache(self._page)

    def _key(self, url: str) -> str:
        address = self._address_now(url)
        number = self._pairs.leads_to.get(page_key(address))
        return target_key(address, self._sites) if number is None else str(number)

    def _page(self, url: str) -> Target | None:
        # One that was not read may be anything, such as a list's later page.
        unread = Target(is_transient=True) if leads_to_a_page(url, self._sites) else None
        return self._pages.get(page_key(url), unread)


class Comparison:
    def __init__(self, site: Site, entries: list[PageEntry], pairs: PagePairs) -> None:
        """`entries` are today's."""
        self._site, self._entries, self.pairs, self._earlier = site, entries, pairs, pairs.earlier
        self.undecided: list[int] = []  # their earlier digests cannot tell
        self.cut_short = [page for page in pairs.then if site.pages[page].truncated]
        self.differences = {page: found for page in sorted(pairs.then) if (found := self._differences(page))}

    def _differences(self, page: int) -> list[Difference]:
        then, document = self.pairs.then[page], self._site.pages[page].document
        if packed := self._earlier.views.get(then.url):
            if packed == document.view:
                return []
            views, grammar = (View.unpack(packed), self.pairs.view(page)), self._site.corpus.grammar
            return PageDifferences(*views, self._runs, grammar, is_list=self._is_list(page)).found
        if moved := self._moved.get(page):
            follows = bool(moved.anchors or moved.targets) and self._links_changed_pages(page)
            found = list(by_fingerprints(moved, is_list=self._is_list(page), its_links_changed_pages=follows))
        else:
            found = [Difference("text", page)] if self._was_edited_since_an_old_release(page) else []
        return [quoted for difference in found for quoted in self._with_quotes(difference, page)]

    def _is_list(self, page: int) -> bool:
        entry, turn = self._entries[page], turn_of(self._entries[page].url)
        return audit.is_list(entry) or audit.is_list(self.pairs.then[page]) or bool(turn and turn.is_plain)

    @cached_property
    def _runs(self) -> tuple[_Run, _Run]:
        pairs, earlier = self.pairs, self._earlier
        still_here = {page.url for page in pairs.then.values()}

        def target(entry: PageEntry, is_in_both: bool, view: bytes) -> Target:
            return Target(entry.title, not is_in_both or bool(entry.published) or audit.is_list(entry), view)

        then = {
            page_key(page.url): target(page, page.url in still_here, earlier.views.get(page.url, b""))
            for page in earlier.summary.all_pages()
        }
        today = [
            target(entry, number in pairs.then, self._site.pages[number].document.view)
            for number, entry in enumerate(self._entries)
        ]
        now = {key: today[number] for key, number in pairs.leads_to.items()}
        return _Run(pairs, then, lambda url: earlier.address_now(url, pairs.start)), _Run(pairs, now, str)

    @cached_property
    def _moved(self) -> dict[int, Fingerprint]:
        """How far each page's fingerprint has moved, where the earlier one is of today's reading."""
        moved = {}
        is_same_place = page_key(self._earlier.summary.url) == page_key(self.pairs.start)
        for page, entry in self.pairs.then.items():
            then, now = Fingerprint.parse(entry.fingerprint), Fingerprint.parse(self._entries[page].fingerprint)
            if then and now:
                # At another address, a link in full to the site itself is no longer the site's own.
                moved[page] = (
                    now.minus(then)
                    if is_same_place
                    else now.minus(then)._replace(outward_links=0, anchors=0, targets=0, frame=0)
                )
        return moved

    def _links_changed_pages(self, page: int) -> bool:
        """Whether its links may only have followed other pages: new, gone or edited ones."""
        pairs = self.pairs
        targets = {pairs.leads_to.get(page_key(link.url)) for link in pairs.view(page).links if link.role == "content"}
        changed = (target not in pairs.then or any(self._moved.get(target, ())[:1]) for target in targets if target)
        return bool(pairs.removed or pairs.moved) or any(changed)

    def _was_edited_since_an_old_release(self, page: int) -> bool:
        then, today = self.pairs.then[page], self._site.pages[page]
        if audit.kind_of(self._entries[page]).endswith(" list"):  # by tag, category or date: every new page changes it
            return False
        if then.digest and self._old_digests.matches(page, then.digest):
            return False
        if self._lost_quotes(page):
            return True
        if not then.digest:
            return page in self._of_another_length
        if then.fingerprint or today.document.reads_differently or today.truncated:
            self.undecided.append(page)
            return False
        return True

    @cached_property
    def _old_digests(self) -> OldDigests:
        return OldDigests(map(self.pairs.view, range(len(self._entries))), self._earlier.summary.template_checksums)

    @cached_property
    def _of_another_length(self) -> set[int]:
        """If most pages are, the words were counted in another way, as by another preset."""
        then, words = self.pairs.then, self._site.word_counts
        differing = {page for page in then if abs(words[page] - then[page].words) > _WORDS_IN_A_STAMP}
        return differing if len(differing) <= max(_FEW_PAGES, len(then) / 2) else set()

    def _with_quotes(self, difference: Difference, page: int) -> list[Difference]:
        """A summary has few of a page's words: its title, its description, and the sentences that it quotes."""
        then, now, view = self.pairs.then[page], self._entries[page], self.pairs.view(page)
        if difference.kind != "text" or not view.may_be_quoted:
            return [difference]
        text = [block.text for block in view.blocks if block.quotable]
        edits = [Edit(lost, closest(lost, text, self._site.corpus.grammar)) for lost in self._lost_quotes(page)]
        if page in self._moved:
            if then.title != now.title and then.title not in view.title:
                edits.insert(0, Edit(f"Title: {then.title}", f"Title: {now.title}"))
            if then.description and then.description != view.description:
                edits.append(Edit(f"Description: {then.description}", f"Description: {view.description}"))
        return [difference._replace(edit=edit) for edit in edits] or [difference]

    def _lost_quotes(self, page: int) -> list[str]:
        """The sentences that the earlier summary quotes from this page, and that it no longer has."""
        view, then = self.pairs.view(page), self.pairs.then[page]
        if self._site.pages[page].document.reads_differently and page not in self._moved:
            return []
        text = _squeezed("".join([view.description, then.description, *(block.text for block in view.blocks)]))
        quotes = self._quotes.get(then.url, ())
        return [quote for quote in quotes if quote == without_stamps(quote) and _squeezed(quote.strip("…")) not in text]

    @cached_property
    def _quotes(self) -> dict[str, dict[str, None]]:
        """By address. A duplicate's best sentence is its original's."""
        summary = self._earlier.summary
        quotes = {page.url: {page.best_sentence: None} for page in summary.all_pages() if not page.duplicate_of}
        for topic in [*summary.topics, *(part for each in summary.topics for part in each.subtopics)]:
            for sentence in topic.key_sentences:
                quotes.setdefault(sentence.url, {})[sentence.text] = None
        return quotes


def _squeezed(text: str) -> str:
    """Releases differ in the spaces that they put around markup."""
    return "".join(text.split())
