"""Join groups that are on one subject, such as the authors' tax section and the posts about taxes."""

from sitesummarizer.models.arrays import Floats
from sitesummarizer.models.language.overlap import containment, word_set
from sitesummarizer.models.topics.naming import Namer
from sitesummarizer.models.topics.subject import Subject, centres_of, joined

# These were set by reading the topics of seventeen sites.
_SAME_SUBJECT = 0.6  # cosine between two groups' centres
_RELATED = 0.3  # enough for two groups of one name
_MOST_JOINING = 2  # times its own size; a larger group would make a standing set into something else


def join_alike(groups: list[Subject], vectors: Floats) -> list[Subject]:
    """Each group in turn joins the nearest standing set before it, if that is near enough."""
    centres = centres_of(groups, vectors)
    kept: dict[int, Subject] = {}
    for index, group in enumerate(groups):
        hosts = [host for host in kept if _may_host(groups[host], group)]
        closeness = centres[hosts] @ centres[index]
        if closeness.max(initial=0) >= _SAME_SUBJECT:
            host = hosts[closeness.argmax()]
            kept[host] = kept[host].hosting(group)
        else:
            kept[index] = group
    return list(kept.values())


def join_namesakes(subjects: list[Subject], vectors: Floats, namer: Namer) -> list[Subject]:
    """A topic best called "Taxes" joins the authors' "Payments and taxes", or another "Taxes" of ours."""
    subjects = sorted(subjects, key=lambda subject: (not subject.authors, -len(subject.pages)))
    centres = centres_of(subjects, vectors)
    names = [word_set(next(namer.titles(subject.pages), "")) for subject in subjects]

    def is_namesake(index: int, host: int) -> bool:
        authors = subjects[host].authors
        has_the_name = (
            names[index] <= word_set(authors.name) if authors else containment(names[index], names[host]) == 1
        )
        is_related = centres[host] @ centres[index] >= _RELATED
        return bool(names[index] and has_the_name and is_related) and not _are_siblings(subjects[index], subjects[host])

    kept: dict[int, Subject] = {}
    for index, subject in enumerate(subjects):
        host = next((host for host in kept if is_namesake(index, host)), None)
        if host is None:
            kept[index] = subject
        elif len(subject.pages) > _MOST_JOINING * len(kept[host].pages):
            kept[host] = joined([kept[host], subject])  # the authors' name would no longer cover it
        else:
            kept[host] = kept[host].hosting(subject)
    return list(kept.values())


def _may_host(host: Subject, newcomer: Subject) -> bool:
    is_in_proportion = len(newcomer.pages) <= _MOST_JOINING * len(host.pages)
    return host.authors is not None and is_in_proportion and not _are_siblings(newcomer, host)


def _are_siblings(one: Subject, other: Subject) -> bool:
    """Authors who set two sections side by side meant them to be two."""
    return bool(one.authors and other.authors and one.authors.source == other.authors.source)
