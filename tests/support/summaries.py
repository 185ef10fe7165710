"""Made-up summaries, for tests of how one is shown. They need no crawl, and no choice of the analysis changes them."""

import random
from collections import Counter
from urllib.parse import quote

from sitesummarizer import Summary
from sitesummarizer.models.records import crawl as account
from sitesummarizer.models.records import summary as records
from tests.support.sites import SUBJECTS, prose

SITE = "https://town.example/"
TOPICS = {
    "Taxes": 240,
    "Safety & emergency preparedness": 120,
    "Mayor’s Office of Education": 60,
    "Straßenverkehrsordnung": 50,
    "パッケージシステム、ツールと基本原則": 40,
    "WWW & MMWR": 30,
    "Permits, violations, & licenses": 24,
    "Водоснабжение и канализация": 20,
    "A title that runs on for a whole sentence, as a post's does when it names a topic by itself": 12,
    "Tutorial": 8,
    "Preface": 2,
}
SUBTOPICS = ("Forms and instructions", "Due dates", "Frontend/Backend Protocol", "Help", "Telecommunications")
SECTIONS = ("Services", "Publications & forms", "Press releases")
LONG_TITLE = "第 6 章 メンテナンスと更新、APT ツール / Maintenance and updates: the tools that keep a system current"
LONG_PATH = (
    "departments/emergency_management/programs/ready.philadelphia/caf%C3%A9/index.php?section=1&page=preparedness"
)


def _topic(title, pages, subtopics=()):
    sentences = [records.Sentence(page.best_sentence, page.url, 1) for page in pages[:3]]
    phrases = [records.Phrase(text, 1) for text in SUBJECTS["Tents"].split(";")[:5]]
    return records.Topic(title, phrases, sentences, pages, list(subtopics), gist=f"{len(pages)} pages.")


def made_up(topics=TOPICS, site=SITE, seed=0):
    """`topics` gives each title's number of pages."""
    pick, made = random.Random(seed), []
    for number, (title, size) in enumerate(topics.items()):
        pages = [
            records.PageEntry(
                f"{site}t{number}/p{index}",
                f"{pick.choice(SUBJECTS['Tents'].split(';')).capitalize()} {number}-{index}",
                depth=1 + index % 3,
                in_links=pick.randrange(30),
                words=pick.randrange(90, 3000),
                best_sentence=prose((number, index), sentences=1),
                description=prose((index, number), "Coffee", sentences=2),
                section=pick.choice(SECTIONS),
                published=f"{2020 + index % 7}-{1 + index % 12:02}-15" if index % 4 else None,
            )
            for index in range(size)
        ]
        each = size // (len(SUBTOPICS) + 1)
        parts = [_topic(name, pages[n * each : (n + 1) * each]) for n, name in enumerate(SUBTOPICS) if each > 3]
        made.append(_topic(title, pages, parts))
    pages = [page for topic in made for page in topic.pages]
    return Summary(
        url=site,
        title="Town of Fernhill",
        lead=records.Sentence("Fernhill is a town on the edge of the moor.", site, 1),
        gist="Town of Fernhill: chiefly on taxes.",
        language="en",
        created="2027-01-02T10:00:00+00:00",
        options={"max_pages": 1000},
        years=records.Years(2020, 2026, sum(bool(page.published) for page in pages)),
        overview=records.Overview([records.Phrase("tent", 1)], [records.Phrase("rain fly", 1)], []),
        topics=made,
        sections=[records.SectionSize(*pair) for pair in Counter(page.section for page in pages).most_common()],
        other_pages=[records.OtherPage(site, "Home", 0, reason="start page")],
        crawl=account.Crawl(pages=len(pages) + 1),
    )


def town(site=SITE):
    """With things to search for, things too long for a phone, and every kind of finding."""
    summary = made_up(site=site)
    pages, crawl = summary.topics[0].pages, summary.crawl
    pages[0].title = LONG_TITLE
    pages[10].title = "Property sales and the tax on them"
    pages[11].description = "How to appeal against your property tax bill."
    pages[12].best_sentence = "The tax on a property falls due in March."
    pages[13].title = "Syntax of property lists"
    pages[14].title = "Café Müller"
    pages[15].title = pages[15].url = f"{site}departments/emergency/preparedness/publications/untitled"
    pages[200].title = "Property taxes"
    pages[20].duplicate_of, pages[20].duplicate, pages[21].orphan, pages[22].words = pages[19].url, "near", True, 12
    summary.topics[1].key_sentences[0].text = "Sandbags are handed out at the depot."
    referrers = [page.url for page in pages[:6]]
    crawl.broken_links = [account.BrokenLink(site + LONG_PATH, "HTTP 404 Not Found", referrers, len(referrers))]
    crawl.unread_pages = [account.UnreadPage(f"{site}more/{quote('ünread')}-{n}", "max_pages") for n in range(60)]
    crawl.unread, crawl.unread_limits = {"/more/": 60}, ["max_pages"]
    crawl.skipped_addresses = [account.SkippedAddress("https://xn--bcher-kva.example/a", "other site")]
    crawl.skipped = {"other site": 1}
    summary.topic_links = [records.TopicLink(0, 1, 7)]
    return summary


def with_news(summary):
    """Adds a query's answer and the changes."""
    page = summary.topics[0].pages[0]
    passage = records.Passage("The Real Estate Tax is due in March.", page.url, 1, page.title, "Dates", ["Tax"])
    summary.answer = records.Answer("property tax", "6 pages speak of it.", [passage] * 6, ["Real Estate Tax"])
    edit = records.Edit("The rate is 8.5% of the price.", "The rate is 12.5% of the price.")
    summary.changes = records.Changes(
        since="2026-12-26T10:00:00+00:00",
        gist="1 page was edited, 1 added and 1 removed.",
        edited=[records.ChangedPage(page.url, "Hotel Tax", 1, topic="Taxes", edits=[edit])],
        added=[records.ChangedPage(f"{summary.url}new", "Parking Tax", 1, topic="Taxes")],
        removed=[records.ChangedPage(f"{summary.url}old", "Snow routes", 1)],
        unchecked=[records.ChangedPage(f"{summary.url}slow", "Maps", 1)],
        new_topics=["Tutorial"],
    )
    return summary


def arabic():
    summary = made_up({"الكتب القديمة": 60, "المخطوطات": 30, "الخرائط والصور": 12}, SITE + quote("مكتبة") + "/")
    text = "هذه المكتبة هي مكان يجمع الكتب القديمة من كل أنحاء العالم في مبنى واحد."
    summary.title, summary.language, summary.lead.text = "المكتبة الوطنية", "ar", text
    for topic in summary.topics:
        for number, page in enumerate(topic.pages):
            page.title, page.description, page.best_sentence = f"فهرس {topic.title} {number}", text, text
        for part in (topic, *topic.subtopics):
            for sentence in part.key_sentences:
                sentence.text = text
    return summary
