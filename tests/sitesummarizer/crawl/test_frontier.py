from collections import deque

from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer.crawl.frontier import Frontier
from sitesummarizer.crawl.rules import Pruning, Rules, Scope
from sitesummarizer.models.records.page import Block, Document, Link
from sitesummarizer.options import Options
from sitesummarizer.web.outcome import Outcome

# Page n links to these pages; the numbers past the list's end are broken links.
graphs = st.lists(st.lists(st.integers(0, 30), max_size=8), min_size=1, max_size=25)


def url(number):
    return f"http://site.test/{number}"


def walk(graph, budget, depth, pick, later=()):
    """`later` holds the links of each page's ?page=1, ?page=2 and so on, as further graphs."""

    def fetch(address):
        number, _, sheet = address.rpartition("/")[2].partition("?page=")
        number, sheet = int(number), int(sheet or 0)
        if number >= len(graph):
            return Outcome(address, broken="HTTP 404")
        sheets = [graph[number], *(each[number] for each in later if number < len(each))]
        links = [url(target) for target in sheets[sheet]]
        if sheet + 1 < len(sheets):
            links.append(f"{url(number)}?page={sheet + 1}")
        return Outcome(address, Document(address, [Block(address)], list(map(Link, links))))

    rules = Rules(Scope("host", url(0), url(0), []), Options(), Pruning())
    frontier, out = Frontier(rules, fetch(url(0)), max_pages=budget, max_depth=depth), []
    while True:
        while len(out) < 5 and (ticket := frontier.take()):
            out.append(ticket)
        if not out:
            frontier.abandon()
            return [(page.url, page.depth) for page in frontier.settled], frontier.coverage(None)
        ticket = out.pop(pick(len(out)))
        frontier.give(ticket, fetch(ticket.url))


@given(
    st.lists(graphs, min_size=3, max_size=3), st.integers(1, 30), st.integers(0, 4), st.randoms(use_true_random=False)
)
def test_the_same_holds_where_pages_are_paged_lists(sheets, budget, depth, random):
    graph, *later = sheets
    pages, account = walk(graph, budget, depth, random.randrange, later)
    assert (pages, account) == walk(graph, budget, depth, lambda _: 0, later)
    assert len(pages) == len(dict(pages)) <= budget
    assert all("?" not in address and steps <= depth for address, steps in pages)


@given(graphs, st.integers(1, 30), st.integers(0, 5), st.randoms(use_true_random=False))
def test_any_order_of_arrival_gives_the_same_pages_at_their_shortest_depths(graph, budget, depth, random):
    distance, queue = {0: 0}, deque([0])
    while queue:
        for target in graph[source := queue.popleft()]:
            if target < len(graph) and target not in distance and distance[source] < depth:
                distance[target] = distance[source] + 1
                queue.append(target)
    pages, account = walk(graph, budget, depth, random.randrange)
    assert (pages, account) == walk(graph, budget, depth, lambda _: 0)
    assert len(pages) == min(budget, len(distance))
    assert set(pages) <= {(url(number), steps) for number, steps in distance.items()}
