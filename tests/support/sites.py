"""Made-up sites."""

import random

SUBJECTS = {
    "Tents": "tent pole;rain fly;ground sheet;guy line;sleeping area;mesh door;storm flap;peg bag",
    "Bicycles": "chain ring;brake lever;saddle post;wheel rim;gear cable;pedal crank;tyre valve;frame tube",
    "Coffee": "espresso machine;burr grinder;milk jug;filter paper;bean roast;kettle spout;brew ratio;crema layer",
    "Gardening": "compost heap;seed tray;rose bush;lawn mower;hedge trimmer;soil mix;flower bed;garden hose",
}
_ADJECTIVES = "sturdy cheap reliable heavy quiet modern narrow bright smooth elegant soft rugged".split()
_VERBS = "protects supports replaces improves matches holds outlasts steadies".split()
_ENDINGS = (
    "during a wet winter;for about ten seasons;without any special tools;in most family homes;after a long journey;"
    "at a modest price;with very little effort;on a busy morning;under daily strain;before the first frost"
).split(";")


def prose(seed, subject="Tents", sentences=4):
    pick = random.Random(str(seed))
    things = SUBJECTS[subject].split(";")
    return " ".join(
        f"{pick.choice(['The', 'Every', 'One'])} {pick.choice(_ADJECTIVES)} {first} {pick.choice(_VERBS)} "
        f"the {second} {pick.choice(_ENDINGS)}."
        for first, second in (pick.sample(things, 2) for _ in range(sentences))
    )


def page(title, *links, text=None, head="", attributes=""):
    anchors = " ".join(f'<a href="{link}">link</a>' for link in links)
    body = f"<h1>{title}</h1><p>{prose(title) if text is None else text}</p><p>{anchors}</p>"
    return f"<!doctype html><html {attributes}><head><title>{title}</title>{head}</head><body>{body}</body></html>"


def flat_site(count, *extra_links, prefix="/p"):
    """A start page that lists `count` others."""
    paths = [f"{prefix}{number}" for number in range(count)]
    return {"/": page("Start", *paths, *extra_links)} | {path: page(f"Page {path}") for path in paths}


def _dressed(name, title, main, crumbs=""):
    menu = '<a href="/">Home</a> <a href="/login">Customer area</a> <a href="/privacy">Privacy</a>'
    return (
        f"<html lang=en><title>{title} | {name}</title><div>{menu}</div>{crumbs}<h1>{title}</h1>{main}"
        "<div><p>Free delivery is available on all orders over fifty pounds to mainland addresses.</p></div></html>"
    )


def _list(paths):
    return "<ul>" + "".join(f'<li><a href="{path}">{title}</a></li>' for path, title in paths.items()) + "</ul>"


def shop(each=12):
    """Products under /item/, in categories that only breadcrumbs reveal. Returns the routes and their labels."""
    name, routes, labels = "Fernhill Supplies", {}, {}
    for number, (subject, things) in enumerate(SUBJECTS.items()):
        category = f"/c{number}"
        items = {f"/item/{n}{number}": f"{things.split(';')[n % 8].title()} {n}" for n in range(each)}
        routes[category] = _dressed(name, subject, f"<p>{prose(subject, subject, 2)}</p>{_list(items)}")
        crumbs = f'<p><a href="/">Home</a> &gt; <a href="{category}">{subject}</a> &gt; Item</p>'
        routes |= {
            path: _dressed(name, title, f"<p>{prose(path, subject)}</p>", crumbs) for path, title in items.items()
        }
        labels |= dict.fromkeys([category, *items], subject)
    lead = f"<p>{name} is a family shop that sells equipment for camping, cycling, coffee and gardens.</p>"
    routes["/"] = _dressed(name, "Home", lead + _list({f"/c{n}": subject for n, subject in enumerate(SUBJECTS)}))
    routes["/login"] = _dressed(name, "Log in", "<form><input type=password></form>")
    routes["/privacy"] = _dressed(name, "Privacy policy", "<p>The data controller keeps personal data for a year.</p>")
    return routes, labels


def shop_with_markup():
    """Some pages have something that releases have read in different ways."""
    routes = shop(4)[0]
    routes["/item/10"] += "<p>It costs <s>£95</s> £60 in the sale.</p><p>Posted 3 days ago, 130 views</p>"
    routes["/item/11"] += '<table><tr><td>Waterproof<td><img src="y.png" alt="Yes"></table>'
    routes["/item/12"] += "<p>Each plan includes 10,000 views.</p><p>Last updated: 3 May 2026</p><p>Read 12 times</p>"
    routes["/item/13"] += f'<section id="comments"><h2>Comments</h2><p>{prose("comment")}</p></section>'
    return routes


def blog(each=10):
    """Dated posts whose subjects only their words reveal, with links to the next and last, and archives."""
    name, routes, labels, titles = "Slow Sundays", {}, {}, {}
    for number in range(each * len(SUBJECTS)):
        subject = list(SUBJECTS)[number % len(SUBJECTS)]
        path = f"/2026/{number % 3 + 1:02}/post-{number}"
        titles[path], labels[path] = f"Diary entry {number}", subject
    posts = list(titles)
    for number, path in enumerate(posts):
        beside = _list({other: titles[other] for other in posts[max(0, number - 1) : number + 2] if other != path})
        routes[path] = _dressed(name, titles[path], f"<p>{prose(path, labels[path], 6)}</p>{beside}")
    months = {f"/2026/{month:02}/": f"Month {month}" for month in (1, 2, 3)}
    for month, title in months.items():
        routes[month] = _dressed(name, title, _list({path: titles[path] for path in titles if path.startswith(month)}))
    routes["/tag/misc"] = _dressed(name, "Tag: misc", _list(dict(list(titles.items())[:9])))
    lead = f"<p>{name} is a blog about the small machines and tools of a quiet weekend.</p>"
    routes["/"] = _dressed(name, "Home", lead + _list(months | {"/tag/misc": "misc"}))
    return routes, labels
