import random
from dataclasses import replace
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitesummarizer.commands.sample_site import sample_pages
from sitesummarizer.feeds.formats import encode
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.extraction.view import READING
from sitesummarizer.models.method import Method
from sitesummarizer.models.records.crawl import BrokenLink, Crawl, UnreadPage
from sitesummarizer.models.records.earlier import Earlier
from sitesummarizer.models.records.summary import Edit
from tests.support.offline import ORIGIN, analyse, summarize, topic_paths
from tests.support.sites import prose
from tests.support.subjects import THINGS, html, posts, text, with_home

POSTS, SUBJECT_PATHS = posts()


def first_run(routes, crawl=None, method=None):
    analysis = analyse(with_home(routes), method)
    return Earlier("then.warc.gz", analysis.summary(crawl), analysis.views())


def compared(earlier, routes, crawl=None, method=None):
    return analyse(with_home(routes), method).summary(crawl, earlier=earlier)


def paths(pages):
    return {page.url.removeprefix(ORIGIN) for page in pages}


def as_json(earlier):
    """A summary alone has no views."""
    return replace(earlier, views={})


def changes_on_one_page(before, after, baseline=lambda earlier: earlier, **more):
    few = dict(list(POSTS.items())[:8]) | more
    earlier = first_run(few | {"/x": html("Rates", f"<p>{prose('x')}</p>{before}")})
    return compared(baseline(earlier), few | {"/x": html("Rates", f"<p>{prose('x')}</p>{after}")}).changes


def one_page_changed(before, after):
    """Its edits, or None if it does not count as edited. A summary alone must give the same verdict."""
    edited = changes_on_one_page(before, after).edited
    assert paths(changes_on_one_page(before, after, as_json).edited) == paths(edited)
    return edited[0].edits if edited else None


BASELINES = pytest.mark.parametrize("baseline", [lambda earlier: earlier, as_json], ids=["crawl", "json"])


@pytest.fixture(scope="module")
def earlier():
    return first_run(POSTS)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<nav><a href=/a>Shop</a> Open today</nav>", "<nav><a href=/b>Sale</a> Closed today</nav>"),
        ("<ul><li><a href=/a>Older post</a></ul>", "<ul><li><a href=/a>Older post</a><li><a href=/b>Newer</a></ul>"),
        ("<p>Last updated: 3 May 2026", "<p>Last updated: 14 June 2026"),
        (
            "<p>Page generated on Monday, May 4, 2026 at 9:05 AM",
            "<p>Page generated on Friday, June 12, 2026 at 11:45 PM",
        ),
        ("<p>Zuletzt aktualisiert am 03.05.2026", "<p>Zuletzt aktualisiert am 14.06.2026"),
        ("<p>Served 2026-05-03T10:00:01Z", "<p>Served 2026-06-14T11:12:13Z"),
        ("<p><time>May 3, 2026</time>", "<p><time>June 14, 2026</time>"),
        ("<dl><dt>Last modified<dd>2026-05-03</dl>", "<dl><dt>Last modified<dd>2026-06-14</dl>"),
        (f"<p>{prose(1)} Updated May 3, 2026.", f"<p>{prose(1)} Updated September 14, 2026."),
        ("<p>Posted 2 days ago, 130 views", "<p>Posted 3 weeks ago, 1,402 views"),
        ("<p>© 2025 Wexford", "<p>© 2025–2026 Wexford"),
        ("<p>Token: k3j9x0aa", "<p>Token: 77qpz1mm"),
        ("<p>Ref 9f86d081884c7d659a2f", "<p>Ref 60303ae22b998861bce3"),
        ("<p>123e4567-e89b-12d3-a456-426614174000", "<p>f47ac10b-58cc-4372-a567-0e02b2c3d479"),
        ("<p>Read 1043 times", "<p>Read 1187 times"),
        ("<p>Ann Lee · 1.2K views", "<p>Ann Lee · 1.3K views"),
        ("<p>by admin 9 comments", "<p>by admin 12 comments"),
        ("<p>No comments", "<p>1 comment"),
        ("<p>vor 3 Tagen", "<p>vor einer Woche"),
        ("<p>Publié il y a 2 jours", "<p>Publié il y a 9 jours"),
        ("<p>阅读量：1043", "<p>阅读量：2210"),
        ("<p>Posted yesterday", "<p>Posted 8 days ago"),
        ("<p>Ann Lee 3 hours ago", "<p>Ann Lee 7 days ago"),
        ("<button>12 likes</button><button>3</button>", "<button>14 likes</button><button>4</button>"),
        ("<p>Tea is free.<p>Dogs are welcome in the garden.", "<p>Dogs are welcome in the garden.<p>Tea is free."),
    ],
)
def test_a_menu_stamp_counter_or_token_is_minor(before, after):
    assert one_page_changed(before, after) is None
    for baseline in (lambda earlier: earlier, as_json):
        changes = changes_on_one_page(before, after, baseline)
        assert {url for group in changes.minor for url in group.urls} == {ORIGIN + "/x"}
        assert changes.gist.endswith("no page was added, removed or edited. Minor changes on 1 page.")


@BASELINES
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<form><input type=hidden value=a1></form>", "<form><input type=hidden value=b2></form>"),
        ("<p>Pay <b>in  cash</b> only.", "<div class=new>Pay in\ncash only.</div>"),
        ("<p><a href=/plan.pdf?v=1>Plan</a>", "<p><a href=/plan.pdf?v=2>Plan</a>"),
    ],
)
def test_what_no_reader_sees_is_no_change(before, after, baseline):
    changes = changes_on_one_page(before, after, baseline)
    assert changes.edited == changes.shared == changes.minor == []


@pytest.mark.parametrize(
    ("before", "after", "edit"),
    [
        ("<p><a href=tel:5550100>Call us</a>", "<p><a href=tel:5550199>Call us</a>", ("tel:5550100", "tel:5550199")),
        ("<button>Add to basket</button>", "<button>Sold out</button>", ("Add to basket", "Sold out")),
        ("<p><a href=https://pay.test/a>Pay</a>", "<p><a href=https://rob.test/a>Pay</a>", ("pay.test", "rob.test")),
        ("<meta name=description content=Cheap>", "<meta name=description content=Dear>", ("Cheap", "Dear")),
        ("", "<meta name=robots content=nofollow>", ("", "nofollow")),
        (
            "<ul><li><a href=/may.pdf>May</a></ul>",
            "<ul><li><a href=/june.pdf>June</a><li><a href=/may.pdf>May</a></ul>",
            ("", "/june.pdf"),
        ),
    ],
    ids=["telephone", "button", "target", "description", "robots", "document"],
)
def test_all_that_a_reader_follows_is_compared(before, after, edit):
    (found,) = one_page_changed(before, after)
    assert (edit[0] in found.before, edit[1] in found.after) == (True, True)


@BASELINES
def test_a_link_that_leads_to_another_page_of_the_site(baseline):
    forms = {path: html(path, f"<p>{prose(path)}") for path in ("/form-a", "/form-b")}
    changes = changes_on_one_page("<p><a href=/form-a>Apply</a>", "<p><a href=/form-b>Apply</a>", baseline, **forms)
    assert paths(changes.edited) == {"/x"}


def test_two_prices_that_swap_rows():
    frame = "<table><tr><td>Tea<td>{}<tr><td>Coffee<td>{}</table>"
    assert one_page_changed(frame.format("$2", "$3"), frame.format("$3", "$2")) == [
        Edit("Tea: $2", "Tea: $3"),
        Edit("Coffee: $3", "Coffee: $2"),
    ]


def products(number, line):
    return {f"/p{n}": html(f"Tent {n}", f"<p>{prose(n)}</p><p>{line(n)}</p>") for n in range(number)}


@BASELINES
@pytest.mark.parametrize(
    ("number", "before", "after", "edited"),
    [
        (100, lambda n: ["In stock", "Out of stock"][n % 2], lambda n: ["In stock", "Out of stock"][n % 2 or not n], 1),
        (12, lambda n: "$10", lambda n: "$15" if n < 5 else "$10", 5),
    ],
    ids=["stock", "price"],
)
def test_a_common_line_that_changes_on_a_few_pages_is_their_edit(baseline, number, before, after, edited):
    changes = compared(baseline(first_run(products(number, before))), products(number, after)).changes
    assert (paths(changes.edited), changes.shared) == ({f"/p{n}" for n in range(edited)}, [])


@BASELINES
def test_a_change_on_many_pages_is_shown_once(baseline):
    policy = "Goods may {}be returned within a month."
    earlier = first_run(products(100, lambda n: policy.format("") * (n < 30)))
    changes = compared(baseline(earlier), products(100, lambda n: policy.format("not ") * (n < 30))).changes
    (shared,) = changes.shared
    assert (changes.edited, set(shared.urls)) == ([], {f"{ORIGIN}/p{n}" for n in range(30)})
    assert changes.gist.endswith("1 change shared by 30 pages.")
    if baseline is not as_json:
        assert shared.edits == [Edit(policy.format(""), policy.format("not "))]


@BASELINES
def test_a_new_title_is_an_edit_and_a_new_name_in_all_titles_is_one_change(baseline):
    routes = {path: page.replace("Wexford Post", "Oakhill") for path, page in products(20, str).items()}
    routes["/p3"] = routes["/p3"].replace("<title>Tent 3 | Oakhill", "<title>BUY CHEAP PILLS")
    changes = compared(baseline(first_run(products(20, str))), routes).changes
    assert (paths(changes.edited), [len(group.urls) for group in changes.shared]) == ({"/p3"}, [19])
    assert changes.edited[0].edits[0].after == "Title: BUY CHEAP PILLS"


@BASELINES
def test_a_new_post_is_no_edit_of_the_pages_that_list_it(baseline):
    def blog(last):
        def link(n):
            return f"<a href=/post{n}>Walk {n}</a>"

        def teaser(n):
            return f"<h2>{link(n)}</h2><p>By Ann, on day {n}<p>{prose(n)[:150]}…<p><a href=/post{n}>More</a>"

        def post(n):
            recent = "".join(f"<li>{link(other)}" for other in range(last, last - 3, -1))
            following = f"<p>Next: {link(n + 1)}" * (n < last)
            dated = '<meta property="article:published_time" content="2020-01-01">'
            return html(f"Walk {n}", f"<p>{prose(n)}{following}</main><aside><ul>{recent}</ul></aside>", dated)

        routes = {f"/post{n}": post(n) for n in range(last + 1)}
        return routes | {"/blog": html("Blog", "".join(map(teaser, range(last, last - 6, -1))))}

    changes = compared(baseline(first_run(blog(14))), blog(16)).changes
    assert (paths(changes.added), changes.edited, changes.shared) == ({"/post15", "/post16"}, [], [])
    assert ORIGIN + "/blog" in {url for group in changes.minor if group.kind == "entries" for url in group.urls}


@BASELINES
@pytest.mark.parametrize("notice", ["<h1>Serveur occupé</h1>", "<title>Error</title><p>Prøv igjen senere."])
def test_a_few_words_in_a_pages_place_leave_it_unchecked(earlier, baseline, notice):
    path = next(iter(POSTS))
    changes = compared(baseline(earlier), POSTS | {path: notice}).changes
    assert (changes.edited, changes.added, paths(changes.unchecked)) == ([], [], {path})
    assert changes.unchecked[0].reason.startswith("it shows only “")


@given(st.integers(0, 10**6))
@settings(max_examples=25)
def test_no_difference_is_thrown_away(seed):
    """Whatever is done to a page's lines, the page is reported in one way or another."""
    pick = random.Random(seed)
    lines = ["<p>In stock", "<p>$10", "<p>5 views", "<p>3 May 2026", f"<p>{prose(1, sentences=1)}", "<h2>Sizes</h2>"]
    lines += ["<p><a href=/a>Tents</a>", "<p><a href=/a.pdf>Plan</a>", "<nav>Open today</nav>", "<p>9 views"]
    before, after = (pick.sample(lines, pick.randint(1, 6)) for _ in range(2))
    for baseline in (lambda earlier: earlier, as_json):
        changes = changes_on_one_page("".join(before), "".join(after), baseline)
        assert bool(changes.edited or changes.minor) == (before != after)


def test_a_fingerprint_changes_only_with_its_reading():
    """If this fails, stored summaries would show false edits: raise `view.READING`, and then mend this value."""
    pages = summarize(sample_pages()).all_pages()
    fingerprints = " ".join(sorted(page.fingerprint for page in pages))
    assert (READING, crc32(fingerprints.encode())) == ("1", 2835581672)


@pytest.mark.parametrize(
    ("frame", "before", "after"),
    [
        ("<p>We tax rooms. {} Pay by post.", "The rate is 8.5%.", "The rate is 12.5%."),
        ("<p>{} Last updated 3 May 2026.", "The rate is 8.5%.", "The rate is 12.5%."),
        ("<p>{}", "The deadline is 3 May 2026.", "The deadline is 14 June 2026."),
        ("<p>{}", "As of May 3, 2026, dogs are banned.", "As of June 3, 2026, dogs are banned."),
        ("<p>{}", "We open at 9:00.", "We open at 10:30."),
        ("<p>{}", "Pay into account 123456789012.", "Pay into account 210987654321."),
        ("<p>{}", "Each plan includes 10,000 views.", "Each plan includes 1,000 views."),
        ("<ul><li>{}</ul>", "Includes 10,000 views", "Includes 1,000 views"),
        ("<ul><li>{}</ul>", "10,000 views a month", "1,000 views a month"),
        ("<p>{}", "It was bought less than 30 days ago.", "It was bought less than 14 days ago."),
        ("<pre>{}</pre>", "pip install tents==1", "pip install tents==2"),
        ("".join(f"<p>{prose(n)}" for n in range(100)) + "<p>{}", "Dogs are welcome.", "Dogs are not welcome."),
    ],
    ids=range(12),
)
def test_a_changed_sentence_is_quoted(frame, before, after):
    assert one_page_changed(frame.format(before), frame.format(after)) == [Edit(before, after)]


@pytest.mark.parametrize(
    ("frame", "before", "after", "label"),
    [
        ("<table><tr><td>Hotel tax<td>7%<td>{}<tr><td>Liquor tax<td>9%<td>8.5%</table>", "8.5%", "12.5%", "Hotel tax"),
        ("<dl><dt>Deadline<dd>{}</dl>", "3 May 2026", "14 June 2026", "Deadline"),
    ],
)
def test_a_figure_is_quoted_with_its_label(frame, before, after, label):
    assert one_page_changed(frame.format(before), frame.format(after)) == [
        Edit(f"{label}: {before}", f"{label}: {after}")
    ]


def test_sentences_that_came_and_went():
    edits = one_page_changed("<p>Dogs are welcome.<p>Tea is free.", "<p>Tea is free.<p>Parking costs a pound.")
    assert edits == [Edit("", "Parking costs a pound."), Edit("Dogs are welcome.", "")]


def test_a_long_sentence_is_cut_around_the_change():
    (edit,) = one_page_changed(*(f"<p>{'tent and ' * 200}{rate} {'and pole ' * 200}" for rate in ("8.5%", "12.5%")))
    assert ("8.5%" in edit.before, "12.5%" in edit.after, len(edit.after) < 450) == (True, True, True)


def test_text_that_must_not_be_quoted_is_an_edit_without_quotes():
    assert one_page_changed("<p data-nosnippet>The code is red.", "<p data-nosnippet>The code is blue.") == []


def test_a_new_banner_is_no_edit_but_a_sentence_on_a_few_pages_is():
    earlier = first_run({path: page + "<p>We are closed on Sundays." for path, page in POSTS.items()})
    few = list(POSTS)[:6]
    routes = {
        path: page + "<p>We are open every day." + "<p>Prices rise soon." * (path in few)
        for path, page in POSTS.items()
    }
    changes = compared(earlier, routes).changes
    edited, (shared,) = changes.edited, changes.shared
    assert (paths(edited), shared.edits) == (set(few), [Edit("We are closed on Sundays.", "We are open every day.")])
    assert edited[0].edits == [Edit("", "Prices rise soon.")]


@given(st.integers(0, 1000), st.integers(2, 40), st.integers(2, 40))
@settings(max_examples=12)
def test_which_other_pages_were_read_makes_no_edit(seed, then, now):
    pick = random.Random(seed)
    boxes = {"<p>Join the choir.": 0.2, "<p>Tickets are on sale.": 0.4, "<p>Printed on good paper.": 1}
    routes = [
        (path, page + "".join(box for box, share in boxes.items() if pick.random() < share))
        for path, page in POSTS.items()
    ]
    assert compared(first_run(dict(routes[:then])), dict(routes[:now])).changes.edited == []


def test_nothing_changed(earlier):
    summary = compared(earlier, POSTS)
    assert summary.changes.gist == "Since the earlier run: no page was added, removed or edited."
    assert topic_paths(summary) == topic_paths(earlier.summary)


def regrouped(earlier):
    """Topics that no run would find, so that keeping them shows."""
    entries = {page.url.removeprefix(ORIGIN): page for page in earlier.summary.all_pages()}
    members = {
        "Going out": SUBJECT_PATHS["Music"] | SUBJECT_PATHS["Football"],
        "Money": SUBJECT_PATHS["Taxes"],
        "Greens": SUBJECT_PATHS["Vegetables"],
    }
    model = earlier.summary.topics[0]

    def topic(title, own, parts=()):
        return replace(model, title=title, pages=[entries[path] for path in sorted(own)], subtopics=list(parts))

    topics = [topic(title, own) for title, own in members.items()]
    topics[0].subtopics = [topic("Tunes", SUBJECT_PATHS["Music"]), topic("Kicks", SUBJECT_PATHS["Football"])]
    summary = replace(earlier.summary, topics=topics, other_pages=[entries["/"]])
    return replace(earlier, summary=summary), members


def test_topics_keep_titles_and_members_unless_the_content_moved_them(earlier):
    earlier, members = regrouped(earlier)
    rewritten, touched, gone = sorted(members["Money"])[:3]
    routes = POSTS | {
        rewritten: html("Rewritten", f"<p>{text('r', 'Vegetables')}</p>"),
        touched: POSTS[touched] + "<p>A carrot is no deduction.",
        "/posts/new": html("New", f"<p>{text('new', 'Music')}</p>"),
    }
    del routes[gone]
    summary = compared(replace(earlier, checked={ORIGIN + gone: None}), routes)
    assert topic_paths(summary) == {
        "Going out": members["Going out"] | {"/posts/new"},
        "Money": members["Money"] - {rewritten, gone},
        "Greens": members["Greens"] | {rewritten},
    }
    assert {part.title: len(part.pages) for part in summary.topics[0].subtopics} == {"Tunes": 11, "Kicks": 10}
    by_topic = {
        title: [(kind, *paths([page])) for kind, page in pages] for title, pages in summary.changes.by_topic().items()
    }
    assert by_topic == {
        "Money": [("edited", touched), ("removed", gone)],
        "Greens": [("edited", rewritten)],
        "Going out": [("added", "/posts/new")],
    }
    assert summary.changes.new_topics == []


@pytest.mark.parametrize("size", [4, 10])
def test_new_pages_on_a_subject_of_their_own_are_a_new_topic(earlier, size):
    new = {f"/posts/c{n}": html(f"No. {100 + n}", f"<p>{prose(n, 'Coffee', 6)}</p>") for n in range(size)}
    summary = compared(earlier, POSTS | new)
    (title,) = summary.changes.new_topics
    assert topic_paths(summary) == topic_paths(earlier.summary) | {title: set(new)}
    assert f"### {title} (new topic)" in encode(summary, "md").decode()


def test_topics_are_made_afresh_when_another_number_is_asked_for(earlier):
    summary = compared(earlier, POSTS, method=Method(topics=2))
    assert (len(summary.topics), summary.changes.new_topics) == (2, [])


def test_a_page_that_failed_or_was_not_reached_was_not_removed(earlier):
    missing, failed, unread, unmet = list(POSTS)[:4]
    crawl = Crawl(
        broken_links=[
            BrokenLink(ORIGIN + missing, "HTTP 404 Not Found", [], 0),
            BrokenLink(ORIGIN + failed, "HTTP 503 Service Unavailable", [], 0, refused=True),
        ],
        unread={"/posts/": 1},
        unread_pages=[UnreadPage(ORIGIN + unread, "max_pages")],
    )
    changes = compared(earlier, dict(list(POSTS.items())[4:]), crawl).changes
    assert (paths(changes.removed), paths(changes.unchecked)) == ({missing}, {failed, unread, unmet})


def test_a_page_that_the_earlier_crawl_did_not_get_to_was_not_added():
    unread, *read = POSTS
    crawl = Crawl(unread={"/posts/": 1}, unread_pages=[UnreadPage(ORIGIN + unread, "max_pages")])
    earlier = first_run({path: POSTS[path] for path in read}, crawl)
    routes = with_home(POSTS | {"/new": html("New", f"<p>{prose(1)}")})
    routes |= {unread: POSTS[unread] + "<p><a href=/behind>More</a>", "/behind": html("Behind", f"<p>{prose(2)}")}
    changes = analyse(routes).summary(earlier=earlier).changes
    assert paths(changes.added) == {"/new"}
    assert changes.notes == ["Not counted as added: 2 pages that the earlier crawl did not get to."]


def test_without_digests_length_and_quoted_sentences_tell_an_edit():
    rate = "The hotel tax in the county is 8.5% of the price of a room."
    routes = POSTS | {"/rate": html("Hotel tax", f"<p>{rate}</p>")}
    summary = first_run(routes).summary
    for page in summary.all_pages():
        page.digest = page.fingerprint = ""
    longer = next(iter(POSTS))
    routes |= {"/rate": routes["/rate"].replace("8.5", "12.5"), longer: POSTS[longer] + "<p>The hall has moved house."}
    edited = compared(Earlier("old.json", replace(summary, template_checksums=[])), routes).changes.edited
    assert {page.url.removeprefix(ORIGIN): page.edits for page in edited} == {
        "/rate": [Edit(rate, rate.replace("8.5", "12.5"))],
        longer: [],
    }


@pytest.mark.parametrize(
    ("then", "page", "start", "now"),
    [
        ("https://a.test/", "https://a.test/x", "http://www.a.test/docs/", "https://a.test/x"),
        ("https://a.test/", "https://a.test/x?p=1", "http://trial.test:81/", "http://trial.test:81/x?p=1"),
        ("https://a.test/v1/index.html", "https://a.test/v1/x", "https://a.test/v2/", "https://a.test/v2/x"),
        ("https://a.test/", "https://shop.a.test/x", "https://b.test/", "https://shop.a.test/x"),
    ],
)
def test_addresses_follow_a_site_that_has_moved(earlier, then, page, start, now):
    assert replace(earlier, summary=replace(earlier.summary, url=then)).address_now(page, start) == now


@pytest.mark.parametrize(("then", "now"), [("/", ".html"), (".html", ""), (".htm", ".html")])
def test_a_page_that_only_gained_or_lost_its_suffix_is_the_same_page(then, now):
    earlier = first_run({path + then: page for path, page in POSTS.items()})
    routes = {path + now: page for path, page in POSTS.items()}
    edited = next(iter(routes))
    routes[edited] += "<p>The hall has moved house."
    changes = compared(earlier, routes).changes
    assert (changes.added, changes.removed, changes.unchecked, paths(changes.edited)) == ([], [], [], {edited})


def test_another_sites_summary_is_refused(earlier):
    other = replace(earlier, summary=replace(earlier.summary, url="https://other.test/", title="Other"))
    with pytest.raises(InputError, match=r"then\.warc\.gz is of another site, https://other\.test/"):
        compared(other, posts(folder="/else", subjects=THINGS)[0])


def test_a_summary_with_a_broken_address_is_refused(earlier):
    with pytest.raises(InputError, match="'nowhere' is not an http or https address"):
        Earlier("then.json", replace(earlier.summary, url="nowhere"))
