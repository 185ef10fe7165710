"""What the summary says of each page, and of the links between topics."""

import pytest

from tests.support.offline import ORIGIN, analyse, summarize
from tests.support.subjects import html, posts, text, with_home


def entries(more):
    """By path, on a small site with these pages added."""
    summary = summarize(with_home(posts(4)[0] | more))
    pages = [page for topic in summary.topics for page in topic.pages] + summary.other_pages
    return {page.url.removeprefix(ORIGIN): page for page in pages}


def test_a_copy_is_exact_only_if_all_its_text_is_the_same():
    story = html("Story", "".join(f"<p>{text(number, 'Music')}</p>" for number in range(5)))
    found = entries({"/story": story, "/same": story, "/print": story.replace("</main>", "<p>Printed</p></main>")})
    assert [found[path].duplicate for path in ("/story", "/same", "/print")] == [None, "exact", "near"]
    assert found["/same"].duplicate_of == found["/print"].duplicate_of == ORIGIN + "/story"


@pytest.mark.parametrize(
    "top",
    ["<p>A night at the opera</p>", "<h2>Monday, March 3, 2025</h2><h3>A night at the opera</h3>"],
    ids=["first line", "heading after a date"],
)
def test_a_page_with_no_title_of_its_own_is_named_by_how_it_opens(top):
    page = f"<title>Wexford Post</title>{top}<p>{text('night', 'Music')}</p>"
    assert entries({"/night": page})["/night"].title == "A night at the opera"


def test_a_pages_best_sentence_says_what_its_subject_is():
    best = "The viola is a string instrument that plays the middle voice in an orchestra."
    page = html("Viola", f"<p>I bought my first one on Monday for 300 pounds! {best}</p>")
    assert entries({"/viola": page})["/viola"].best_sentence == best


@pytest.mark.parametrize(
    ("path", "head", "first_line", "kind"),
    [
        ("/soup", "", "A warm bowl", ""),
        ("/recipes/soup", "", "A warm bowl", "recipe"),
        ("/soup", '<script type=application/ld+json>{"@type": "Recipe"}</script>', "A warm bowl", "recipe"),
        ("/recipes/soup", '<script type=application/ld+json>{"@type": "Article"}</script>', "A warm bowl", "recipe"),
        ("/soup", "", "3 March 2025", "article"),
    ],
)
def test_a_pages_kind_comes_from_its_metadata_its_address_or_a_dateline(path, head, first_line, kind):
    page = html("Soup", f"<p>{first_line}</p><p>{text(path, 'Vegetables')}</p>", head)
    assert analyse(with_home({path: page})).site.kinds == ["", kind]


def test_links_are_counted_between_topics_and_not_within_them():
    routes, paths = posts()
    for source, subject in zip(sorted(paths["Music"]), ["Taxes", "Taxes", "Music"], strict=False):
        routes[source] = routes[source].replace("<p>The", f'<p><a href="{max(paths[subject])}">The</a>')
    summary = summarize(with_home(routes))
    titles = [topic.title for topic in summary.topics]
    found = [(titles[link.source], titles[link.target], link.count) for link in summary.topic_links]
    assert found == [("Music", "Taxes", 2)]


def test_text_that_every_page_repeats_is_no_part_of_any_even_outside_a_marked_footer():
    notice = "<p>Free delivery is available on all orders to mainland addresses.</p>"
    repeated, plain = entries(posts(4, after=lambda _: notice)[0]), entries({})
    assert [repeated[path].words for path in plain] == [page.words for page in plain.values()]


@pytest.mark.parametrize("ending", ["", "/", ".html", "/index.html"])
def test_the_first_of_a_folders_numbered_pages_does_not_head_it(ending):
    talks = {f"/talks/{number}{ending}": html(f"Talk {number}", text(number, "Music")) for number in range(4)}
    found = entries(talks)
    assert {found[path].section for path in talks} == {"Talks"}


def test_a_row_of_labels_is_no_opening():
    page = html("Our team", "<p>Innovation Department: Market Sector: Keyword Search:</p>")
    assert entries({"/team": page})["/team"].opening == ""


@pytest.mark.parametrize(
    ("folder", "hub", "section"),
    [
        ("/blog/post", None, "Blog"),
        ("/special-events", "Call for Special Events at the 2016 Fair", "Special events"),
        ("/special-events", "Our Special Events", "Our Special Events"),
    ],
)
def test_a_section_is_not_named_after_a_container_or_a_headline(folder, hub, section):
    routes = posts(4, folder)[0]
    if hub:
        routes[f"{folder}/"] = html(hub, f"<p>{text(hub, 'Music')}</p>")
    assert {page.section for page in summarize(with_home(routes)).all_pages() if folder in page.url} == {section}
