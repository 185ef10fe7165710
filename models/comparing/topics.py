"""Keep the earlier run's topics, so that two weeks' reports can be laid side by side.

A page stays where it was unless an edit has moved it. A new page joins the topic that it is most like, and new pages
on a subject of their own make a new topic.
"""

from dataclasses import replace

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, unit_rows
from sitesummarizer.models.comparing.pages import PagePairs
from sitesummarizer.models.method import PRESETS, Method
from sitesummarizer.models.records.summary import Topic
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.topics.grouping import Group

_NEW_TOPIC_FROM = 3  # pages
# Differences of cosines in the pages' space. Checked on four sites with a section added, and two pages swapped.
_MOVED_BY = 0.25  # an edited page is this much nearer to another topic than to its own
_STILL_BELONGS = 0.3  # unless it is still this near to its own
_APART_BY = 0.25  # new pages are this much nearer to one another than to any earlier topic
_GROUP_SAY = 0.5  # beside 1 for a cosine


def kept_groups(
    site: Site, space: Space, pairs: PagePairs, edited: set[int], fresh: list[Group], method: Method
) -> list[Group]:
    """The topics are made afresh if the earlier ones were a query's, or if the user now asks for others."""
    earlier = pairs.earlier.summary
    then = earlier.options
    clustering = then.get("clustering") or PRESETS.get(str(then.get("preset")), Method()).clustering
    asked_then = (getattr(clustering, "name", clustering), then.get("topics", "auto"))
    asked_now = (getattr(method.clustering, "name", method.clustering), method.topics or "auto")
    if earlier.answer or asked_then != asked_now:
        return fresh
    return _TopicKeeper(site, space, pairs, edited, may_add=not (method.topics or method.largest_topics)).groups(fresh)


class _TopicKeeper:
    def __init__(self, site: Site, space: Space, pairs: PagePairs, edited: set[int], *, may_add: bool) -> None:
        """Without `may_add`, the user has fixed the number of topics."""
        self._site, self._vectors, self._pairs, self._may_add = site, space.pages, pairs, may_add
        self._edited = edited
        self._numbers = {entry.url: page for page, entry in pairs.then.items() if site.is_original[page]}

    def groups(self, fresh: list[Group]) -> list[Group]:
        """`fresh` are the groups that a first run would have made."""
        pairs, topics = self._pairs, self._pairs.earlier.summary.topics
        members = [self._still_here(topic) for topic in topics]
        if not any(map(len, members)):
            return fresh
        moved = self._moved(members)
        members = [np.setdiff1d(pages, moved) for pages in members]
        # A page that was in no topic stays out, unless it has changed or was only a duplicate.
        settled = [page for page, then in pairs.then.items() if page not in self._edited and not then.duplicate_of]
        in_fresh = np.concatenate([moved, *(group.pages for group in fresh)])
        loose = np.setdiff1d(in_fresh, np.concatenate([np.array(settled, int), *members]))
        kept = [(topic, pages) for topic, pages in zip(topics, members, strict=True) if len(pages)]
        if not kept:
            return fresh
        new = self._new_groups(fresh, loose, kept) if self._may_add else []
        loose = np.setdiff1d(loose, np.concatenate([loose[:0], *(group.pages for group in new)]))
        joined = self._joined([pages for _, pages in kept], loose, fresh)
        return [self._group(topic, pages, loose, fresh) for (topic, _), pages in zip(kept, joined, strict=True)] + new

    def _still_here(self, topic: Topic) -> Ints:
        return np.array(sorted(self._numbers[page.url] for page in topic.pages if page.url in self._numbers), int)

    def _sums(self, members: list[Ints]) -> Floats:
        """Shape (n_topics, n_dimensions)."""
        return np.array([self._vectors[pages].sum(axis=0) for pages in members])

    def _moved(self, members: list[Ints]) -> Ints:
        """The edited pages that now belong with another topic. A topic's only page has nothing to be compared with."""
        sums, moved = self._sums(members), []
        centres = unit_rows(sums)
        for number, pages in enumerate(members):
            for page in self._edited.intersection(pages.tolist()) if len(pages) > 1 else ():
                vector = self._vectors[page]
                to_own = unit_rows((sums[number] - vector)[None])[0] @ vector
                to_others = np.delete(centres @ vector, number).max(initial=-1)
                if to_others > to_own + _MOVED_BY and to_own < _STILL_BELONGS:
                    moved.append(page)
        return np.array(sorted(moved), int)

    def _new_groups(self, fresh: list[Group], loose: Ints, kept: list[tuple[Topic, Ints]]) -> list[Group]:
        """Fresh groups, or parts of them, that are mostly loose pages and unlike every earlier topic."""
        centres = unit_rows(self._sums([pages for _, pages in kept]))
        taken, new = {topic.title.casefold() for topic, _ in kept}, []

        def is_new(group: Group, pages: Ints) -> bool:
            if len(pages) < max(_NEW_TOPIC_FROM, len(group.pages) / 2) or group.title.casefold() in taken:
                return False
            vectors = self._vectors[pages]
            to_one_another = (unit_rows(vectors.sum(axis=0) - vectors) * vectors).sum(axis=1).mean()
            return bool(to_one_another > (vectors @ centres.T).mean(axis=0).max() + _APART_BY)

        for whole in fresh:
            for group in [whole] if is_new(whole, np.intersect1d(whole.pages, loose)) else whole.parts:
                if is_new(group, pages := np.intersect1d(group.pages, loose)):
                    parts = [replace(part, pages=np.intersect1d(part.pages, pages)) for part in group.parts]
                    new.append(replace(group, pages=pages, parts=[part for part in parts if len(part.pages)]))
                    taken.add(group.title.casefold())
        return new

    def _joined(self, members: list[Ints], loose: Ints, fresh: list[Group]) -> list[Ints]:
        """Each loose page goes by its likeness to each topic, and by where the rest of its fresh group is."""
        scores = self._vectors[loose] @ unit_rows(self._sums(members)).T  # shape (n_loose, n_topics)
        for group in fresh:
            shared = np.array([len(np.intersect1d(group.pages, pages)) for pages in members])
            scores[np.isin(loose, group.pages)] += _GROUP_SAY * shared / max(1, shared.sum())
        chosen = scores.argmax(axis=1)
        return [np.union1d(pages, loose[chosen == number]) for number, pages in enumerate(members)]

    def _group(self, topic: Topic, pages: Ints, loose: Ints, fresh: list[Group]) -> Group:
        parts = [(part, np.intersect1d(self._still_here(part), pages)) for part in topic.subtopics]
        parts = [(part, members) for part, members in parts if len(members)]
        fresh_parts = [part for group in fresh for part in group.parts]
        subgroups = []
        if parts:
            placed = np.concatenate([members for _, members in parts])
            joined = self._joined(
                [members for _, members in parts], np.setdiff1d(np.intersect1d(loose, pages), placed), fresh_parts
            )
            subgroups = [
                Group(part.title, members, _hub(members, fresh_parts))
                for (part, _), members in zip(parts, joined, strict=True)
            ]
        return Group(topic.title, pages, _hub(pages, fresh), subgroups)


def _hub(pages: Ints, fresh: list[Group]) -> int | None:
    """That of the fresh group which has most of these pages."""
    has_most = (group for group in fresh if 2 * len(np.intersect1d(group.pages, pages)) > len(pages))
    return next((group.hub for group in has_most), None)
