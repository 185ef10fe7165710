"""Apply a reply: arrange the pages as it says, and use the words of it that pass the checks. Every count stays ours."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import regex

from sitesummarizer.models.arrays import Ints, unit_rows
from sitesummarizer.models.editing.brief import Brief, BriefGroup
from sitesummarizer.models.editing.checks import Checks
from sitesummarizer.models.editing.reply import Reply, ReplyTopic
from sitesummarizer.models.errors import ArgumentError
from sitesummarizer.models.language.overlap import word_set
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.summary import Phrase, Sentence, Summary, Topic
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.topics.grouping import Group

_SOURCES = 3  # pages that a written text links to
_LEAST_PHRASES, _LONGEST_PHRASE = 3, 60
_LONGEST_NAME = 60  # characters of a model's
_MOST_READ = 200  # pages of a topic in which its phrases are looked for
_LEFT_OUT = -1


@dataclass(frozen=True)
class _Written:
    """A topic of the reply that has passed the checks."""

    reply: ReplyTopic
    title: str
    gist: str
    groups: list[BriefGroup]  # that it has pages of


class Editor:
    def __init__(self, site: Site, space: Space, method: Method, brief: Brief, reply: Reply) -> None:
        """Raises ArgumentError for a reply to another brief."""
        if reply.brief != brief.id:
            cause = f"it answers the brief {reply.brief[:20]!r}" if reply.brief else "it names no brief"
            raise ArgumentError(
                f"edit: {cause}, and this crawl's is {brief.id!r}; use the crawl and options that made it"
            )
        self._site, self._vectors, self._method, self._brief, self._reply = site, space.pages, method, brief, reply
        self._numbers = {page.url: number for number, page in enumerate(site.pages)}
        self.language = (
            reply.language.lower()
            if reply.language.replace("-", "").isalpha() and len(reply.language.partition("-")[0]) <= 3
            else brief.language
        )
        self._checks = Checks(brief, site.language.code, self.language)
        self._groups = {str(group.number): group for group in brief.groups}
        self._written: dict[str, _Written] = {}  # by title
        self._subtopics: dict[str, set[str]] = {}
        taken = {word_set(title) for title in brief.standing}
        for topic in reply.topics[: 2 * brief.topic_count[1] + len(brief.topics)]:
            if (written := self._checked(topic)) and word_set(written.title) not in taken:
                taken.add(word_set(written.title))
                self._written[written.title] = written
        self._places = self._placed([_members(each.reply) for each in self._written.values()], reply.left_out)

    @property
    def share_edited(self) -> float:
        """Of the brief's pages, those that are now in a topic that the model wrote."""
        return sum(place != _LEFT_OUT for place in self._places.values()) / max(
            1, sum(len(each.pages) for each in self._brief.groups)
        )

    def groups(self, ours: list[Group]) -> list[Group]:
        """A page that the reply does not place goes where most of its topic went, or else stays under our title."""
        places, written = dict(self._places), list(self._written.values())
        in_brief = {page for group in self._brief.groups for page in group.pages}
        kept = []
        for group in ours:
            pages = group.pages.tolist()
            loose = [page for page in pages if page not in places]
            went = Counter(places[page] for page in pages if places.get(page, _LEFT_OUT) != _LEFT_OUT)
            namesake = next(
                (at for at, each in enumerate(written) if word_set(each.title) == word_set(group.title)), None
            )
            unplaced = sum(page in in_brief for page in loose)
            if namesake is not None:
                places |= dict.fromkeys(loose, namesake)
            elif went and went.total() > unplaced:
                places |= dict(zip(loose, self._nearest(loose, list(went), self._places), strict=True))
            elif loose:
                kept.append(_cut_down(group, np.array(loose)))
        made = []
        for number, topic in enumerate(written):
            if len(pages_of := np.array(sorted(page for page, place in places.items() if place == number), int)):
                hubs = (group.hub for group in ours if 2 * np.isin(pages_of, group.pages).sum() > len(pages_of))
                made.append(Group(topic.title, pages_of, next(hubs, None), self._parts(topic, pages_of, ours)))
        return made + kept

    def worded(self, topic: Topic) -> Topic:
        """`topic` is as we describe one of `groups`."""
        if not (written := self._written.get(topic.title)):
            return topic
        parts = [replace(part, is_written=part.title in self._subtopics[topic.title]) for part in topic.subtopics]
        urls = {page.url for page in topic.pages}
        shown = {self._site.pages[page].url: title for group in written.groups for page, title in group.titles}
        shown = {url: title for url, title in shown.items() if url in urls}
        return replace(
            topic,
            is_written=True,
            gist=written.gist or topic.gist,
            sources=(_sources(written.gist, shown) or [topic.pages[0].url]) if written.gist else [],
            key_phrases=self._phrases(written, topic),
            key_sentences=self._quotes(written, topic),
            subtopics=parts,
        )

    def with_its_words(self, summary: Summary) -> Summary:
        """On the site as a whole."""
        reply, checks, brief = self._reply, self._checks, self._brief
        name = "".join(letter for letter in reply.model if letter.isalnum() or letter in " ./:_-")[:_LONGEST_NAME]
        summary = replace(summary, edited_by=name.replace("://", "") or "a language model", edited_in=self.language)
        if brief.standing:
            return summary
        lead, evidence = checks.text(reply.lead), brief.words()
        lead = lead if checks.is_about(lead, evidence) else ""
        gist = checks.text(reply.gist, said=lead)
        if lead:
            (url, *_) = _sources(lead, {page.url: page.text for page in brief.pages}) or [summary.url]
            summary = replace(summary, lead=Sentence(lead, url, 0.0, is_written=True))
        if gist and checks.is_about(gist, evidence) and not checks.is_an_echo(gist, evidence):
            pages = [topic.sources[0] for topic in summary.topics if topic.sources]
            summary = replace(summary, gist=gist, sources=pages[:_SOURCES] or [summary.url])
        return replace(summary, kind=checks.title(reply.kind))

    def _checked(self, topic: ReplyTopic) -> _Written | None:
        numbers = dict.fromkeys(member.partition(".")[0] for member in _members(topic))
        groups = [self._groups[number] for number in numbers if number in self._groups]
        title, gist = self._checks.title(topic.title), self._checks.text(topic.gist)
        headings = [each.title for each in self._brief.topics if any(group in groups for group in each.groups)]
        evidence = "\n".join([*headings, *(group.words() for group in groups)])
        # A model that arranged the groups has read them. One that was only handed ours shows it in the gist.
        is_an_echo = topic.phrases is None and self._checks.is_an_echo(gist, evidence)
        is_about_them = self._checks.is_about(gist, evidence) and not is_an_echo
        return _Written(topic, title, gist, groups) if groups and title and is_about_them else None

    def _placed(self, members: list[list[str]], left_out: list[str]) -> dict[int, int]:
        """For each page that is named, or whose group is, the place of the first list that names it."""
        named: dict[str, int] = {}
        for place, numbers in [*enumerate(members), (_LEFT_OUT, left_out)]:
            for number in numbers:
                named.setdefault(number, place)
        places: dict[int, int] = {}
        followers: dict[
            int, tuple[int | None, int]
        ] = {}  # page -> its group's place, and that of the page it is most like
        for number, group in self._groups.items():
            own = named.get(number)
            shown = {page: named.get(title, own) for title, (page, _) in group.numbered_titles().items()}
            places |= {page: at for page in group.pages if (at := shown.get(page, own)) is not None}
            unshown = [page for page in group.pages if page not in shown]
            if unshown and set(shown.values()) - {own}:
                nearest = (self._vectors[unshown] @ self._vectors[list(shown)].T).argmax(axis=1)
                guides = [list(shown.values())[each] for each in nearest.tolist()]
                followers |= {
                    page: (own, to) for page, to in zip(unshown, guides, strict=True) if to is not None and to != own
                }
        # The model divides a mixed group by the titles that it saw. The others follow where they fit no worse.
        settled = {page: place for page, place in places.items() if page not in followers}
        for page, (own, to) in followers.items():
            if own in (None, _LEFT_OUT):
                places[page] = to
            elif to != _LEFT_OUT:
                (places[page],) = self._nearest([page], [to, own], settled)
        return places

    def _nearest(self, pages: list[int], choices: list[int], places: dict[int, int]) -> list[int]:
        sums = [
            self._vectors[[page for page, place in places.items() if place == choice]].sum(axis=0) for choice in choices
        ]
        return [choices[each] for each in (self._vectors[pages] @ unit_rows(np.array(sums)).T).argmax(axis=1).tolist()]

    def _parts(self, topic: _Written, pages: Ints, ours: list[Group]) -> list[Group]:
        titles = [self._checks.title(part.title) for part in topic.reply.subtopics]
        places = self._placed([part.members for part in topic.reply.subtopics], [])
        parts = [
            Group(title, np.array([page for page in pages.tolist() if places.get(page) == number], int))
            for number, title in enumerate(titles)
            if title and title not in titles[:number]
        ]
        parts = [part for part in parts if 0 < len(part.pages) < len(pages)]
        self._subtopics[topic.title] = {part.title for part in parts}
        if topic.reply.phrases is None and not self._checks.is_translated:  # it only named one of our topics
            return [part for group in ours for part in _cut_down(group, pages).parts]
        return parts

    def _phrases(self, written: _Written, topic: Topic) -> list[Phrase]:
        """Those that the brief has, as the site spells them. The model cannot count the pages that use each; we can."""
        if written.reply.phrases is None:
            return topic.key_phrases
        topics = [each for each in self._brief.topics if any(group in written.groups for group in each.groups)]
        lists = [*(each.phrases for each in topics), *(group.phrases for group in written.groups)]
        listed = {phrase.text.casefold(): phrase for phrases in lists for phrase in phrases}
        texts = [text for group in written.groups for text in group.texts()]
        chosen: dict[frozenset[str], Phrase] = {}
        for text in written.reply.phrases:
            phrase = listed.get(text.casefold()) or _cut_from(text, texts)
            if phrase and len(phrase.text) <= _LONGEST_PHRASE and "…" not in phrase.text:
                chosen.setdefault(word_set(phrase.text), phrase)
        for phrase in topic.key_phrases:
            if len(chosen) < _LEAST_PHRASES:
                chosen.setdefault(word_set(phrase.text), phrase)
        pages = [self._own_text(page.url) for page in topic.pages[:: 1 + len(topic.pages) // _MOST_READ]]
        ranked = sorted(chosen.values(), key=lambda phrase: sum(phrase.text.casefold() in page for page in pages) < 2)
        return ranked[: self._method.phrase_count]

    def _own_text(self, url: str) -> str:
        """In small letters, and without links, which repeat other pages' titles."""
        site = self._site
        rows = site.rows_of(self._numbers[url])
        return "\n".join(map(site.corpus.text, site.rows.number[rows[~site.rows.is_link[rows]]].tolist())).casefold()

    def _quotes(self, written: _Written, topic: Topic) -> list[Sentence]:
        if written.reply.quotes is None:
            return topic.key_sentences
        quotes = {number: quote for group in self._brief.groups for number, quote in group.numbered_quotes().items()}
        return [quotes[number] for number in dict.fromkeys(written.reply.quotes) if number in quotes][
            : self._method.sentence_count
        ]


def carried_on(summary: Summary, earlier: Summary, site: Site) -> Summary:
    """What a model wrote for an earlier run stands, as the topics do. A quotation stands while its page has it."""
    pages = {page.url: number for number, page in enumerate(site.pages)}
    then = {topic.title: topic for topic in earlier.topics if topic.is_written}

    def still_there(quote: Sentence) -> bool:
        page = pages.get(quote.url)
        if page is None or not site.pages[page].document.may_be_quoted:
            return False
        return quote.text in site.pages[page].document.description or site.shows(page, quote.text)

    def carried(topic: Topic) -> Topic:
        if not (old := then.get(topic.title)):
            return topic
        parts = {part.title for part in old.subtopics if part.is_written}
        return replace(
            topic,
            is_written=True,
            gist=old.gist if old.sources else topic.gist,
            sources=[url for url in old.sources if url in pages] or [topic.pages[0].url] * bool(old.sources),
            key_phrases=old.key_phrases,
            key_sentences=list(filter(still_there, old.key_sentences)),
            subtopics=[replace(part, is_written=part.title in parts) for part in topic.subtopics],
        )

    summary = replace(summary, topics=list(map(carried, summary.topics)), kind=earlier.kind)
    if earlier.lead and earlier.lead.is_written:
        summary.lead = earlier.lead
    if earlier.sources:
        summary.gist, summary.sources = earlier.gist, [url for url in earlier.sources if url in pages] or [summary.url]
    return replace(summary, edited_by=earlier.edited_by, edited_in=earlier.edited_in)


def _members(topic: ReplyTopic) -> list[str]:
    return [*topic.members, *(member for part in topic.subtopics for member in part.members)]


def _cut_down(group: Group, pages: Ints) -> Group:
    parts = [replace(part, pages=np.intersect1d(part.pages, pages)) for part in group.parts]
    return replace(group, pages=pages, parts=[part for part in parts if len(part.pages)])


def _cut_from(phrase: str, texts: list[str]) -> Phrase | None:
    """Whole words of one of the texts."""
    pattern = regex.compile(rf"(?<![\p{{Latin}}\d]){regex.escape(phrase)}(?![\p{{Latin}}\d])", regex.IGNORECASE)
    spellings = [match[0] for text in texts if (match := pattern.search(text))]
    return (
        Phrase(phrase if phrase in spellings else spellings[0], 0.0)
        if spellings and any(map(str.isalpha, phrase))
        else None
    )


def _sources(text: str, evidence: dict[str, str]) -> list[str]:
    """The pages whose evidence shares most words with it."""
    words = word_set(text)
    return sorted(evidence, key=lambda url: -sum(map(len, words & word_set(evidence[url]))))[:_SOURCES]
