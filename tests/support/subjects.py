"""Made-up sites whose pages are each about one plain subject, filed in the ways that real sites file them."""

import random

THINGS = {
    "Music": "concert;orchestra;violin;choir;symphony;pianist;melody;opera",
    "Football": "goalkeeper;penalty;striker;stadium;referee;league;tournament;coach",
    "Taxes": "refund;deduction;income;exemption;taxpayer;audit;revenue;allowance",
    "Vegetables": "carrot;cabbage;onion;spinach;potato;leek;lettuce;turnip",
}
GROUPS = {"Music": "Going out", "Football": "Going out", "Taxes": "Household", "Vegetables": "Household"}
_VERBS = "needs;improves;follows;changes;supports;affects".split(";")
_ENDINGS = "in the spring;for a whole season;across the county;in most towns;with little effort;over the winter".split(
    ";"
)


def text(seed, subject, extra=""):
    """A paragraph that names its subject once."""
    pick, things = random.Random(str(seed)), THINGS[subject].split(";")
    pairs = [pick.sample(things, 2) for _ in range(5)]
    sentences = [f"The {one} {pick.choice(_VERBS)} the {other} {pick.choice(_ENDINGS)}." for one, other in pairs]
    return " ".join([*sentences, f"There is more to {subject.lower()} than the {pairs[0][0]} shows.", extra]).strip()


def html(title, body, head="", trail=()):
    crumbs = " ".join(f'<a href="{path}">{name}</a>' for path, name in trail)
    return (
        f'<html lang=en><title>{title} | Wexford Post</title>{head}<nav><a href="/">Home</a></nav>'
        f'<div class="breadcrumbs">{crumbs}</div><main><h1>{title}</h1>{body}</main>'
    )


def listing(titles):
    return "<ul>" + "".join(f'<li><a href="{path}">{title}</a>' for path, title in titles.items()) + "</ul>"


def posts(each=10, folder="/posts", subjects=THINGS, head=lambda subject: "", after=lambda subject: "", trail=()):
    """Routes, and the paths of each subject's pages. Neither addresses nor titles give the subjects away."""
    routes, paths = {}, {subject: set() for subject in subjects}
    for number in range(each * len(subjects)):
        subject, path = list(subjects)[number % len(subjects)], f"{folder}/n{number}"
        body = f"<p>{text(path, subject)}</p>{after(subject)}"
        routes[path] = html(f"No. {number}", body, head(subject), trail)
        paths[subject].add(path)
    return routes, paths


def grouped(paths):
    """From the paths of each subject's pages to those of each of GROUPS."""
    members = {}
    for subject, name in GROUPS.items():
        members.setdefault(name, set()).update(paths[subject])
    return members


def with_home(routes, body="", head=""):
    return {"/": html("Home", body + listing({path: path for path in routes}), head)} | routes
