"""What WordPress, Shopify and the like put on ordinary sites, and must not leak into a summary."""

import numpy as np
import pytest

from sitesummarizer.models.site.categories import categories
from sitesummarizer.models.site.outline import divisions
from sitesummarizer.models.topics.naming import Namer, Titles
from tests.support.offline import ORIGIN, analyse, reasons, summarize, topic_paths
from tests.support.subjects import GROUPS, grouped, html, listing, posts, text, with_home


def entries(summary):
    return {page.url.removeprefix(ORIGIN): page for page in summary.all_pages()}


def quoted(summary):
    return [sentence.text for topic in summary.topics for sentence in topic.key_sentences]


def items(paths):
    return "<ul>" + "".join(f'<li><a href="{path}">{path}</a></li>' for path in sorted(paths)) + "</ul>"


def links(paths):
    return "".join(f'<a href="{path}">{path}</a>' for path in sorted(paths))


DROPDOWNS = {
    "link to nowhere": lambda name, paths: f'<li><a href="#">{name}</a>{items(paths)}</li>',
    "no link": lambda name, paths: f"<li><span>{name} ▾</span>{items(paths)}</li>",
    "bare text": lambda name, paths: f"<li>{name}{items(paths)}</li>",
    "link to its first entry": lambda name, paths: f'<li><a href="{min(paths)}">{name}</a>{items(paths)}</li>',
    "Bootstrap": lambda name, paths: f"<li><button>{name}</button><div class=dropdown-menu>{links(paths)}</div></li>",
    "Webflow": lambda name, paths: f"<div class=w-dropdown><div>{name}</div><nav>{links(paths)}</nav></div>",
}


@pytest.mark.parametrize("style", DROPDOWNS)
def test_a_dropdown_whose_label_has_no_page_is_a_section(style):
    routes, paths = posts(each=4, folder="")
    menu = "".join(DROPDOWNS[style](name, members) for name, members in grouped(paths).items())
    menu = f'<nav><ul><li><a href="/hello">Hello</a></li>{menu}</ul></nav>'
    routes = {"/": html("Home", ""), "/hello": html("Hello", "<p>We are glad that you came by.</p>")} | routes
    summary = summarize({path: markup + menu + menu for path, markup in routes.items()})
    assert {section.title: section.pages for section in summary.sections} == dict.fromkeys(GROUPS.values(), 8)
    assert {title: pages - {"/hello"} for title, pages in topic_paths(summary).items()} == grouped(paths)


def test_dropdowns_inside_one_that_holds_the_whole_site_are_the_sections():
    routes, paths = posts(each=4, folder="")
    inner = "".join(DROPDOWNS["no link"](name, members) for name, members in grouped(paths).items())
    home = html("Home", "") + f"<nav><ul><li><span>Everything</span><ul>{inner}</ul></li></ul></nav>"
    assert {section.title for section in summarize({"/": home} | routes).sections} == set(GROUPS.values())


@pytest.mark.parametrize(
    "around", ["<aside><ul><li><h2>Top picks</h2>{}</li></ul></aside>", "<main><ul><li><b>Top picks</b>{}</ul></main>"]
)
def test_a_box_of_links_in_a_sidebar_or_the_text_is_no_dropdown(around):
    routes, _ = posts(each=4, folder="")
    assert not summarize({"/": around.format(items(list(routes)[:6]))} | routes).sections


def test_breadcrumbs_that_list_their_siblings_give_no_sections():
    routes, _ = posts(each=4, folder="", trail=[(f"/n{number}", f"No. {number}") for number in range(9)])
    assert not summarize(with_home(routes)).sections


@pytest.mark.parametrize("mark", [" : ", " « ", "– ", " ~ "])
def test_the_sites_name_is_cut_from_titles_after_any_mark(mark):
    routes, _ = posts(each=3)
    routes = {path: markup.replace(" | Wexford", f"{mark}Wexford") for path, markup in with_home(routes).items()}
    summary = summarize(routes)
    assert (summary.title, entries(summary)["/posts/n3"].title) == ("Wexford Post", "No. 3")


def test_a_separator_with_no_name_after_it_is_cut():
    routes, _ = posts(each=3)
    routes["/odd"] = f"<title>Case studies -</title><p>{text(0, 'Music')}</p>"
    assert entries(summarize(with_home(routes)))["/odd"].title == "Case studies"


@pytest.mark.parametrize("line", ["Posted by Mike on 2025-06-25", "2 Responses to “Notes”", "0 Comments"])
def test_a_byline_or_a_count_of_comments_is_no_title(line):
    routes, _ = posts(each=3)
    for number in range(6):
        heading = f"<h3>{line}</h3>" if not number else ""
        routes[f"/notes{number}"] = f"<title>Notes | Wexford Post</title>{heading}<p>{text(number, 'Music')}</p>"
    assert entries(summarize(with_home(routes)))["/notes0"].title == "Notes"


def test_a_link_back_to_a_collection_files_a_product_under_its_name():
    def back(subject):
        return f'<a href="/collections/{GROUPS[subject][0]}">Back to {GROUPS[subject]}</a>'

    routes, _ = posts(each=5, after=back)
    routes |= posts(each=8, folder="/more")[0]
    assert set(GROUPS.values()) <= set(topic_paths(summarize(with_home(routes))))


def test_a_shops_filtered_lists_policies_and_attachments_are_in_no_topic():
    routes, paths = posts()
    routes["/collections/music/brass"] = html('Music – Tagged "brass"', listing({min(paths["Music"]): "One"}))
    routes["/policies/refund"] = html("Refund policy", f"<p>{text(0, 'Taxes')}</p>")
    routes["/posts/n0/choir"] = '<title>The choir</title><body class="attachment single"><p>The choir in May.</p>'
    routes["/posts/n0/shot"] = html("Screen Shot 2018-03-29 at 7.23.51 PM", "")
    assert reasons(summarize(with_home(routes))) == {
        "/": "start page",
        "/collections/music/brass": "tag list",
        "/policies/refund": "legal",
        "/posts/n0/choir": "picture",
        "/posts/n0/shot": "picture",
    }


def test_a_tag_in_small_letters_gets_the_sites_capitals_or_keeps_its_words():
    names = {"Music": "bbc proms", "Football": "uefa", "Taxes": "paye", "Vegetables": "sow/grow"}
    routes, _ = posts(
        head=lambda subject: f'<meta property="article:section" content="{names[subject]}">',
    )
    routes["/posts/n0"] += "<p>The choir sang at the BBC Proms for the crowd, and the UEFA will hear of it.</p>"
    assert set(topic_paths(summarize(with_home(routes)))) == {"BBC Proms", "UEFA", "Paye", "Sow/grow"}


def test_categories_joined_by_a_comma_are_parted_where_one_also_stands_alone():
    names = {"Music": "Going out", "Football": "Going out, Leeds", "Taxes": "Bills, Rates", "Vegetables": "Food"}
    routes, _ = posts(each=3, head=lambda subject: f'<meta property="article:section" content="{names[subject]}">')
    sizes = {category.name: len(category.pages) for category in categories(analyse(with_home(routes)).site)}
    assert sizes == {"Going out": 6, "Leeds": 3, "Bills, Rates": 3, "Food": 3}


@pytest.mark.parametrize("gap", [" ", ""])
def test_a_description_in_which_a_heading_runs_into_the_text_is_not_quoted(gap):
    routes, _ = posts()
    heading, sentence = "Music For All", "Music is a concert, an orchestra and a choir that anyone may join."
    description = f'<meta name=description content="{heading}{gap}{sentence}">'
    routes["/posts/n0"] = html("No. 0", f"<h2>{heading}</h2><p>{sentence} {text(0, 'Music')}</p>", description)
    summary = summarize(with_home(routes))
    assert sentence in quoted(summary)
    assert not any(heading in each for each in quoted(summary))


def test_the_lead_is_not_quoted_again_for_one_topic():
    lead = "Wexford Post is a newspaper that covers music, the concert, the orchestra and the choir."
    routes, _ = posts()
    summary = summarize(with_home(routes, f"<p>{lead}</p>"))
    assert summary.lead.text == lead
    assert lead not in quoted(summary)


def test_a_name_that_every_title_opens_with_is_cut_though_no_space_follows():
    routes, _ = posts(each=3)
    glued = {
        path: markup.replace(" | Wexford Post", "").replace("<title>", "<title>Wexford Post")
        for path, markup in routes.items()
    }
    summary = summarize(with_home(glued, head='<meta property="og:site_name" content="Wexford Post">'))
    assert entries(summary)["/posts/n3"].title == "No. 3"


def test_links_to_the_previous_and_the_next_post_are_no_breadcrumbs():
    routes, _ = posts(each=3, folder="", trail=[("/n1", "« Prev Post"), ("/n2", "Next Post")])
    assert not summarize(with_home(routes)).sections


@pytest.mark.parametrize("path", ["/blog/archives/01-2018.html", "/archive/2018-01/", "/2018_01_01_archive.html"])
def test_a_months_archive_is_in_no_topic_though_it_holds_whole_posts(path):
    routes, _ = posts(each=3)
    routes[path] = html("1/30/2018", f"<p>{text(1, 'Music')}</p><p>{text(2, 'Taxes')}</p>")
    assert reasons(summarize(with_home(routes)))[path] == "archive list"


def test_a_folder_with_no_page_of_its_own_is_named_by_the_dropdown_of_its_pages():
    going_out = posts(each=4, folder="/out", subjects=["Music", "Football"])[0]
    household = posts(each=4, folder="/hh", subjects=["Taxes", "Vegetables"])[0]
    menu = DROPDOWNS["no link"]("Going out", list(going_out)[1:]) + DROPDOWNS["no link"]("Household", household)
    summary = summarize({"/": html("Home", "") + f"<nav><ul>{menu}</ul></nav>"} | going_out | household)
    assert topic_paths(summary) == {"Going out": set(going_out), "Household": set(household)}


def test_a_broad_subject_keeps_its_singular_in_a_title():
    routes, _ = posts()
    for number in range(0, 40, 4):
        routes[f"/posts/n{number}"] = routes[f"/posts/n{number}"].replace(
            "</main>", f"<p>The old musics, all {number} of them.</p></main>"
        )
    assert "Music" in topic_paths(summarize(with_home(routes)))


def test_a_page_title_that_must_serve_for_a_topic_loses_its_number():
    routes = {f"/letters/{number}": html(f"Week {number}", "") for number in range(1, 4)} | posts()[0]
    analysis = analyse(with_home(routes))
    namer = Namer(analysis.terms, analysis.site.telling_pages, analysis.space.pages)
    assert Titles(analysis.site, namer).title(np.array([1, 2, 3])) == "Week"


def test_the_folders_of_tags_authors_and_categories_are_no_sections():
    routes, paths = posts(each=3)
    for folder in ("tag", "author", "category"):
        for subject, members in paths.items():
            routes[f"/{folder}/{subject.lower()}/"] = html(subject, listing({path: path for path in members}))
    assert [section.title for section in summarize(with_home(routes)).sections] == ["Posts"]


@pytest.mark.parametrize(
    "later",
    [
        "We work with Alba, Brio, Corda, Delta, Ember, Forte, and more.",
        "We are one of the few stockists of Alba and Brio in the county and i",
    ],
)
def test_a_list_of_brands_or_a_cut_off_sentence_in_the_description_is_no_lead(later):
    first = "Over thirty years of concerts, orchestras and choirs in the towns and villages of the county."
    home = f'<meta name=description content="{first} {later}">'
    assert summarize(with_home(posts(each=3)[0], head=home)).lead.text == first


def test_names_that_only_look_like_ways_to_other_pages_are_kept():
    routes, _ = posts(each=3, folder="", subjects=["Taxes"], trail=[("/older", "Older People")])
    link = '<a href="/category/school/">Back to School</a>'
    routes |= posts(each=3, folder="/music", subjects=["Music"], after=lambda subject: link)[0]
    routes |= posts(each=3, subjects=["Football", "Vegetables"])[0]
    routes["/category/school/"] = html("Back to School", "")
    site = analyse(with_home(routes)).site
    assert [category.name for category in categories(site)] == ["Back to School"]
    assert "Older People" in [section.name for sections in divisions(site) for section in sections]


def test_a_call_to_see_a_category_files_a_page_under_the_categorys_title():
    routes, paths = posts(each=3, after=lambda subject: f'<a href="/category/{subject}/">See all our {subject}</a>')
    routes |= {f"/category/{subject}/": html(subject, "") for subject in paths}
    assert {category.name for category in categories(analyse(with_home(routes)).site)} == set(paths)


def test_a_page_titled_only_by_the_sites_name_takes_its_own_open_graph_title():
    routes, _ = posts(each=3)
    for name, shared in (("own", "Cat costume"), ("plain", "Wexford Post")):
        head = f'<title>Wexford Post</title><meta property="og:title" content="{shared}">'
        routes[f"/{name}"] = f"{head}<h2>Size {name}</h2><p>{text(name, 'Music')}</p>"
    found = entries(summarize(with_home(routes)))
    assert (found["/own"].title, found["/plain"].title) == ("Cat costume", "Size plain")


def test_an_author_with_a_rare_given_name_is_known_by_the_bylines():
    routes, _ = posts(each=3)
    for number, path in enumerate(routes):
        routes[path] += f"<p>Part {number} was written by Chrissa Oyelaran in the Corn Exchange.</p>"
    terms = analyse(with_home(routes)).terms
    assert [terms.is_person[terms.find([name])[0]] for name in ("Chrissa Oyelaran", "Corn Exchange")] == [True, False]
