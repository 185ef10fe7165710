import random
import re
from dataclasses import asdict

import numpy as np
import pytest

from benchmarks.offline import piped_pages
from sitesummarizer.models.analysis import Analysis
from sitesummarizer.models.method import Method
from tests.support.offline import ORIGIN, analyse, reasons, summarize, topic_paths
from tests.support.sites import SUBJECTS, blog, flat_site, page, prose, shop
from tests.support.subjects import GROUPS, THINGS, grouped, html, listing, posts, text, with_home


def classes(labels):
    return {label: {path for path in labels if labels[path] == label} for label in labels.values()}


def test_a_shops_categories_are_its_topics_and_their_names_its_titles():
    routes, labels = shop()
    summary = summarize(routes)
    assert topic_paths(summary) == classes(labels)
    assert reasons(summary) == {"/": "start page", "/login": "login", "/privacy": "legal"}
    assert summary.title == "Fernhill Supplies"


def test_a_source_link_among_the_breadcrumbs_is_no_section():
    routes, labels = shop()
    for path, markup in routes.items():
        source = f'<a href="/sources{path}.txt">View source</a></p>'
        routes[path] = markup.replace('<p><a href="/">', '<p class=breadcrumbs><a href="/">').replace(
            "Item</p>", source
        )
    assert {section.title for section in summarize(routes).sections} == set(SUBJECTS)
    assert topic_paths(summarize(routes)) == classes(labels)


def test_a_blogs_topics_come_from_its_words_and_not_its_dates():
    routes, labels = blog()
    summary = summarize(routes)
    assert sorted(map(sorted, topic_paths(summary).values())) == sorted(map(sorted, classes(labels).values()))
    assert sorted(reasons(summary).values()) == [*["archive list"] * 3, "start page", "tag list"]
    for title, paths in topic_paths(summary).items():
        assert title.lower() in SUBJECTS[labels[min(paths)]]


def test_nested_menus_and_folders_reveal_sections_too():
    paths = {section: [f"/{section}-{number}" for number in range(5)] for section in ("north", "south", "west")}
    menu = "".join(
        f'<li><a href="/{name}">x</a><ul>' + "".join(f'<li><a href="{path}">y</a>' for path in own) + "</ul>"
        for name, own in paths.items()
    )
    routes = {
        path: page(path[1:]) + f"<ul>{menu}</ul>" for name, own in paths.items() for path in ["/", f"/{name}", *own]
    }
    assert topic_paths(summarize(routes)) == {name.title(): {f"/{name}", *own} for name, own in paths.items()}
    folders = {path.replace("-", "/"): page(f"Page {path}") for own in paths.values() for path in own}
    summary = summarize(folders | {"/": page("Start")})
    assert {section.title: section.pages for section in summary.sections} == {"North": 5, "South": 5, "West": 5}
    assert not {"North", "South", "West"} & set(topic_paths(summary))  # a folder's name is no title


@pytest.mark.parametrize("count", [1, 2, 7, 30])
def test_topics_gives_that_many(count):
    summary = summarize(shop()[0], Method(topics=count))
    assert len({topic.title for topic in summary.topics}) == len(summary.topics) == count
    sizes = [len(topic.pages) for topic in summary.topics]
    assert sizes == sorted(sizes, reverse=True)


def test_pages_that_fall_into_no_groups_are_one_topic():
    mixed = {f"/p{n}": " ".join(prose((n, subject), subject, 2) for subject in SUBJECTS) for n in range(40)}
    assert len(summarize(flat_site(40) | {path: page(path, text=text) for path, text in mixed.items()}).topics) == 1


def test_a_large_topic_is_divided_into_subtopics():
    routes, labels = shop(12)
    (topic,) = summarize(routes, Method(topics=1)).topics
    assert {part.title: {page.url.removeprefix(ORIGIN) for page in part.pages} for part in topic.subtopics} == classes(
        labels
    )


def test_duplicates_stay_in_their_topic_but_weigh_once():
    routes, _ = shop()
    plain = summarize(routes)
    copies = {f"/copy{n}": routes["/item/00"].replace("</h1>", "</h1>" + "<p>Printed" * (n % 2)) for n in range(30)}
    summary = summarize(routes | copies)
    assert topic_paths(summary)["Tents"] == topic_paths(plain)["Tents"] | set(copies)
    assert {page.duplicate_of for page in summary.topics[0].pages[13:]} == {ORIGIN + "/item/00"}
    before = next(topic for topic in plain.topics if topic.title == "Tents")
    assert {phrase.text for phrase in summary.topics[0].key_phrases} == {phrase.text for phrase in before.key_phrases}


def test_a_container_is_divided_by_subject_and_kept_as_a_section():
    routes, paths = posts(trail=[("/", "Home"), ("/posts/", "Latest news")])
    routes["/posts/"] = html("Latest news", listing({path: path for path in routes}))
    summary = summarize(with_home(routes))
    assert topic_paths(summary) == paths
    assert reasons(summary) == {"/": "start page", "/posts/": "list"}
    assert [(section.title, section.pages) for section in summary.sections] == [("Latest news", 41)]
    assert {page.section for topic in summary.topics for page in topic.pages} == {"Latest news"}


def test_posts_join_the_authors_section_on_their_subject():
    routes, paths = posts()
    trail = [("/", "Home"), ("/revenue/", "Paying the county")]
    guides, _ = posts(8, "/revenue", ["Taxes"], trail=trail)
    guides["/revenue/"] = html("Paying the county", listing({path: path for path in guides}))
    found = topic_paths(summarize(with_home(routes | guides)))
    assert found.pop("Paying the county") == paths.pop("Taxes") | set(guides)
    assert found == paths


@pytest.mark.parametrize(
    "marks",
    [
        {"head": lambda subject: f'<meta property="article:section" content="{GROUPS[subject]}">'},
        {"after": lambda subject: f'<p><a rel="category tag" href="/c/{len(GROUPS[subject])}">{GROUPS[subject]}</a>'},
        {
            "head": lambda subject: (
                '<script type="application/ld+json">'
                f'{{"@type": "BlogPosting", "articleSection": ["{GROUPS[subject]}", "Uncategorized"]}}</script>'
            )
        },
    ],
)
def test_the_authors_categories_stand_even_where_the_text_would_divide_them(marks):
    routes, paths = posts(**marks)
    assert topic_paths(summarize(with_home(routes))) == grouped(paths)


def test_category_pages_and_headings_over_links_are_categories_too():
    routes, paths = posts()
    members = grouped(paths)
    lists = {name: listing({path: f"Read {path}" for path in sorted(own)}) for name, own in members.items()}
    home = html("Home", "".join(f"<h2>{name}</h2>{items}" for name, items in lists.items()))
    assert topic_paths(summarize({"/": home} | routes)) == members
    pages = {f"/category/{name[0]}/": html(f"{name} Archives", items) for name, items in lists.items()}
    found = topic_paths(summarize(with_home(routes | pages)))
    assert found == {name: own | {f"/category/{name[0]}/"} for name, own in members.items()}


@pytest.mark.parametrize("name", ["Season 2019", "Susan Miller", "Featured posts", "Document Page", "More to read"])
def test_a_category_by_year_author_or_prominence_is_no_topic(name):
    routes, paths = posts(
        head=lambda subject: f'<meta property="article:section" content="{name}">' * (subject in ("Music", "Taxes"))
    )
    assert topic_paths(summarize(with_home(routes))) == paths


def test_lists_that_hold_whole_posts_neither_replace_them_nor_make_them_template():
    routes, paths = posts()
    lists = {}
    for number in range(8):
        entries = (
            f'<h2><a href="{path}">Story</a></h2><p>{text(path, "Music")}</p>'
            for path in sorted(paths["Music"])[: number + 1]
        )
        lists[f"/2024/0{number + 1}/"] = html(f"Month {number}", "".join(entries))
    summary = summarize(with_home(lists | routes))
    assert topic_paths(summary) == paths
    assert all(page.words > 40 and not page.duplicate_of for topic in summary.topics for page in topic.pages)


def test_a_person_who_recurs_is_no_title_and_no_phrase():
    said = "<p>The year went well, said Jonas Verhoeven. Jonas Verhoeven thanked all. Verhoeven said no more (%s).</p>"
    routes, paths = posts()
    for path in paths["Music"]:
        routes[path] = routes[path].replace("</main>", said.replace(".", f" {path[7:]}.") % path[7:] + "</main>")
    summary = summarize(with_home(routes))
    assert topic_paths(summary) == paths
    assert not any("Verhoeven" in phrase.text for topic in summary.topics for phrase in topic.key_phrases)


def test_pages_that_fit_nowhere_or_are_in_another_language_stay_out():
    routes, paths = posts(15)
    odd = html("Lighthouse", "<p>A lighthouse keeper polishes lenses and trims wicks whenever fog hides harbours.</p>")
    spanish = "La orquesta toca cada domingo una sinfonía para los vecinos del barrio, con violín, coro y concert. " * 3
    summary = summarize(with_home(routes | {"/odd": odd, "/otro": html("Orquesta", f"<p>{spanish}</p>")}))
    assert topic_paths(summary) == paths
    assert reasons(summary) == {"/": "start page", "/odd": "fits no topic", "/otro": "another language"}


def test_word_vectors_join_pages_that_share_no_word():
    groups = [
        "cumin coriander turmeric paprika cinnamon nutmeg saffron ginger pepper garlic basil oregano",
        "violin cello piano guitar trumpet flute orchestra choir opera symphony drums saxophone",
    ]
    routes = {
        f"/{word}": html(word, f"<p>It is all about the {word}.</p>") for group in groups for word in group.split()
    }
    space = analyse(with_home(routes)).space
    spices, music = space.pages[1:13], space.pages[13:]
    within = (space.cohesion(np.arange(1, 13)) + space.cohesion(np.arange(13, 25))) / 2
    assert within > (spices @ music.T).mean() + 0.06


def test_words_that_the_site_uses_together_join_pages_in_any_language():
    """The first two share no word, but other pages use the words of both."""
    texts = ["Geige Bratsche", "Chor Orgel", *["Geige Bratsche Chor Orgel"] * 3, "Steuer Beleg", "Steuer Beleg Amt"]
    routes = {f"/{number}": f"<p>{words} {number}</p>" for number, words in enumerate(texts)}
    pages = analyse({"/": "<p>Hallo</p>"} | routes, language="de").space.pages[1:]
    assert pages[0] @ pages[2] > pages[0] @ pages[-1] + 0.3


def test_a_pages_title_says_more_of_its_subject_than_a_word_in_its_text():
    violin = "<title>Violin</title><p>" + "It is all about the potato. " * 3
    potato = "<title>Potato</title><p>" + "It is all about the violin. " * 3
    space = analyse(with_home(posts()[0] | {"/violin": violin, "/potato": potato})).space
    music = space.centre(np.arange(1, 41, len(THINGS)))
    assert space.pages[-2] @ music > space.pages[-1] @ music


def test_a_page_joins_a_topic_by_its_subject_and_not_by_a_passing_word():
    routes, paths = posts(15)
    for title, sentence in {
        "Guitar": "A guitar joins the violin and the choir in a concert.",
        "Soccer": "A midfielder scores a goal in the match.",
        "Tomato": "A tomato and a cucumber are in the salad.",
        "Lighthouse": "A keeper polishes lenses and trims wicks whenever fog hides harbours, far from any choir.",
    }.items():
        routes[f"/{title}"] = html(title, f"<p>{sentence}</p>")
    assert topic_paths(summarize(with_home(routes)))["Music"] == paths["Music"] | {"/Guitar"}


def test_another_seed_or_a_few_pages_fewer_give_the_same_topics():
    routes, paths = posts(15)
    for seed in range(1, 4):
        gone = set(random.Random(seed).sample(sorted(routes), 3))
        summary = summarize(with_home({path: routes[path] for path in routes if path not in gone}), Method(seed=seed))
        assert topic_paths(summary) == {subject: own - gone for subject, own in paths.items()}


def test_a_topics_pages_come_most_typical_first():
    trail = [("/", "Home"), ("/hall/", "Concert hall")]
    routes = posts(8, "/hall", ["Music"], trail=trail)[0] | posts(8, "/office", ["Taxes"])[0]
    routes["/hall/"] = html("Concert hall", f"<p>{text('hub', 'Music')}</p>")
    routes["/hall/canteen"] = html("Canteen", f"<p>{text('odd', 'Vegetables')}</p>", trail=trail)
    (hall,) = (topic for topic in summarize(with_home(routes)).topics if topic.title == "Concert hall")
    assert [hall.pages[0].url, hall.pages[-1].url] == [ORIGIN + "/hall/", ORIGIN + "/hall/canteen"]


def test_a_long_section_name_is_cut_to_four_words():
    routes = {}
    for subject, name in {
        "Music": "Chapter 2. Evening Concerts: When and Where to Hear Them",
        "Taxes": "All That You Ever Need to Know",
    }.items():
        routes |= posts(6, f"/{subject[0]}", [subject], trail=[("/", "Home"), (f"/{subject[0]}/", name)])[0]
    assert set(topic_paths(summarize(with_home(routes)))) == {"Evening Concerts", "Taxes"}


def test_pages_that_share_one_title_get_their_own_headings():
    routes, _ = posts(3)
    banner = "<title>County Newsroom</title><h1>Wexford County</h1>"
    routes = {path: re.sub("<title>.*</title>", banner, page) for path, page in with_home(routes).items()}
    summary = summarize(routes)
    titles = {page.title for topic in summary.topics for page in topic.pages}
    assert (summary.title, titles) == ("County Newsroom", {f"No. {number}" for number in range(12)})


def test_gists_are_counted_from_the_pages():
    routes, _ = posts(folder="/news")
    summary = summarize(with_home(routes))
    assert summary.gist.startswith("Wexford Post: 41 pages, mostly news items, chiefly on ")
    assert all(f"{subject} (10)" in summary.gist for subject in THINGS)
    for topic in summary.topics:
        assert topic.gist.startswith("10 news items. They deal with ")
        assert topic.gist.endswith(f"A typical one is “{topic.pages[0].title}”.")
        strands = re.findall(r"(\w+) \((\d+)", topic.gist)
        assert len(strands) > 1
        for word, count in strands:
            texts = [routes[page.url.removeprefix(ORIGIN)] for page in topic.pages]
            assert 2 <= int(count) <= sum(len(re.findall(rf"\b{word}\b", text)) > 1 for text in texts)


def test_the_gist_of_pages_that_are_named_for_their_subjects_lists_them():
    names = ["School uniform", "Lunch menu", "Attendance", "Parents evening"]
    trail = [("/", "Home"), ("/parents/", "Parents")]
    routes = {f"/parents/{name[:2]}": html(name, f"<p>{text(name, 'Taxes')}</p>", trail=trail) for name in names}
    summary = summarize(with_home(routes | posts(subjects=["Music"])[0]))
    (gist,) = (topic.gist for topic in summary.topics if topic.title == "Parents")
    assert set(re.split(", | and ", gist.removeprefix("4 pages. They cover ").removesuffix("."))) == set(names)


def test_the_order_in_which_pages_arrive_changes_nothing():
    routes = {ORIGIN + path: page for path, page in with_home(posts(15)[0] | shop()[0]).items()}
    first, *others = (asdict(Analysis(piped_pages(routes, Method(), arrival=seed)).summary()) for seed in range(3))
    assert others == [first, first]


def test_pages_of_one_picture_or_of_no_text_are_in_no_topic():
    routes, paths = posts()
    routes["/img"] = html("IMG_2041", "<p>The violin.</p>")
    routes |= {f"/frame{number}": "<title>Wexford Post</title><img src=a.png>" for number in range(3)}
    summary = summarize(with_home(routes))
    assert topic_paths(summary) == paths
    assert [reasons(summary)[path] for path in ("/img", "/frame0", "/frame2")] == ["picture", "no text", "no text"]


def test_a_days_archive_is_a_list_if_posts_stand_below_it():
    routes, paths = posts(folder="/2024/05/06")
    routes["/2024/05/06/"] = html("6 May 2024", f"<p>{' '.join(text(n, 'Music') for n in range(8))}</p>")
    summary = summarize(with_home(routes))
    assert (topic_paths(summary), reasons(summary)["/2024/05/06/"]) == (paths, "archive list")


def test_a_section_bears_the_menus_label_where_its_title_is_written_for_search_engines():
    routes = posts(8, "/probate", ["Taxes"])[0] | posts(8, "/team", ["Music"])[0] | posts(8, subjects=["Football"])[0]
    routes["/probate/"] = html("Best Probate Lawyer", f"<p>{text('hub', 'Taxes')}</p>")
    menu = '<nav><a href="/probate/">Probate</a> '
    summary = summarize({path: page.replace("<nav>", menu) for path, page in with_home(routes).items()})
    assert set(topic_paths(summary)) == {"Probate", "Team", "Football"}


def test_a_gist_gives_the_years_where_most_pages_are_dated():
    years = {"Music": 2019, "Football": 2021, "Taxes": 2024}
    stamp = '<meta property="article:published_time" content="{}-03-04">'
    routes, _ = posts(head=lambda subject: stamp.format(years[subject]) if subject in years else "")
    summary = summarize(with_home(routes))
    assert ", from 2019 to 2024, " in summary.gist
    assert {topic.title: re.findall(r"from (\d+)\.", topic.gist) for topic in summary.topics} == {
        subject: [str(years[subject])] if subject in years else [] for subject in THINGS
    }


def test_a_post_whose_file_is_called_privacy_is_no_legal_page():
    routes, paths = posts()
    for path in ("/2025/04/14/privacy.html", "/privacy.html"):
        routes[path] = html("Why it matters", f"<p>{text(path, 'Taxes')}</p>")
    summary = summarize(with_home(routes))
    assert topic_paths(summary)["Taxes"] == paths["Taxes"] | {"/2025/04/14/privacy.html"}
    assert reasons(summary)["/privacy.html"] == "legal"
