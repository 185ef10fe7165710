"""Which of the ways that authors file their pages become topics, and where their lists go."""

from tests.support.offline import summarize, topic_paths
from tests.support.subjects import GROUPS, grouped, html, listing, posts, with_home


def topics(routes):
    return topic_paths(summarize(with_home(routes)))


def section(name, subject, count):
    """The routes of its hub and its pages."""
    hub = f"/{name[0]}/"
    routes, _ = posts(count, hub.rstrip("/"), [subject], trail=[("/", "Home"), (hub, name)])
    return routes | {hub: html(name, listing({path: path for path in routes}))}


def test_tags_are_topics_where_there_are_no_categories():
    routes, paths = posts(head=lambda subject: f'<meta property="article:tag" content="{GROUPS[subject]}">')
    assert topics(routes) == grouped(paths)


def test_a_plain_link_to_a_tags_address_files_a_post():
    tags = {"Music": "Nights out", "Football": "Match days", "Taxes": "Paperwork", "Vegetables": "Kitchen garden"}
    routes, paths = posts(after=lambda subject: f'<p><a href="/tag/{subject[0]}/">{tags[subject]}</a></p>')
    assert topics(routes) == {tags[subject]: own for subject, own in paths.items()}


def test_a_plain_list_names_its_entries_and_joins_them():
    routes, paths = posts()
    lists = {
        f"/{name[0]}": f"<title>{name}</title>{listing({path: path for path in sorted(own)})}"
        for name, own in grouped(paths).items()
    }
    assert topics(routes | lists) == {name: own | {f"/{name[0]}"} for name, own in grouped(paths).items()}


def test_two_sections_side_by_side_stay_two_though_their_words_are_alike():
    routes, paths = posts(subjects=["Taxes", "Vegetables"])
    for name in ("Town hall", "Cathedral"):
        own = section(name, "Music", 8)
        routes, paths[name] = routes | own, set(own)
    assert topics(routes) == paths


def test_breadcrumbs_name_a_section_whose_hub_was_not_read():
    routes, paths = posts(subjects=["Taxes", "Vegetables"])
    for name in ("Town hall", "Cathedral"):
        own = section(name, "Music", 8)
        del own[f"/{name[0]}/"]
        routes, paths[name] = routes | own, set(own)
    assert topics(routes) == paths
