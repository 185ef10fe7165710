from sitesummarizer.commands.digest import digest
from sitesummarizer.feeds.formats import encode
from sitesummarizer.models.records.summary import Years
from tests.support.offline import ORIGIN, summarize
from tests.support.subjects import html, posts, with_home

ROUTES, PATHS = posts()


def stated(path, name, day):
    return ROUTES[path].replace("<nav>", f'<meta property="article:{name}_time" content="{day}T09:00:00Z"><nav>', 1)


def test_the_site_and_each_topic_give_their_years_and_newest_pages():
    first, second, third = sorted(PATHS["Music"])[:3]
    tax = min(PATHS["Taxes"])
    dated = {
        first: stated(first, "published", "2015-03-01"),
        second: stated(second, "published", "2019-12-31"),
        third: stated(third, "modified", "2017-06-01"),
        tax: stated(tax, "published", "2021-01-02"),
    }
    summary = summarize(with_home(ROUTES | dated))
    assert summary.years == Years(2015, 2021, 4)
    assert [page.url for page in summary.newest] == [ORIGIN + path for path in (tax, second, third, first)]
    spans = {topic.newest[0].url: topic.years for topic in summary.topics if topic.years}
    assert spans == {ORIGIN + second: Years(2015, 2019, 3), ORIGIN + tax: Years(2021, 2021, 1)}
    for shown in (encode(summary, "md").decode(), "\n".join(digest(summary))):
        assert all(part in shown for part in ("2015–2021", "2015–2019", "(2021-01-02)"))


def test_a_site_that_states_no_date_gets_none():
    summary = summarize(with_home(ROUTES))
    assert (summary.years, summary.newest) == (None, [])
    assert "Years" not in encode(summary, "md").decode()


def test_a_revised_privacy_policy_is_no_news():
    post = min(PATHS["Music"])
    revised = '<meta property="article:modified_time" content="2024-07-03">'
    policy = html("Privacy Policy", "<p>We keep your address for a year, and give it to nobody.</p>", revised)
    summary = summarize(with_home(ROUTES | {post: stated(post, "published", "2015-03-01"), "/privacy": policy}))
    assert [page.modified for page in summary.all_pages() if page.kind == "legal"] == ["2024-07-03"]
    assert (summary.years, [page.url for page in summary.newest]) == (Years(2015, 2015, 1), [ORIGIN + post])
