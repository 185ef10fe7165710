"""What a real browser marks when it follows a quotation's link."""

import pytest

from sitesummarizer.feeds.highlight import text_fragment
from tests.support.web import wait_until

SENTENCE = "Apply for a parking permit online, or at any well-staffed office of the city."
MENU = '<nav><a href="/">Apply for a parking permit</a></nav>'


def differs(one, other, selector):
    """No script can ask what is marked, so its picture is compared."""
    return one.locator(selector).screenshot() != other.locator(selector).screenshot()


@pytest.mark.parametrize(
    "shown", [SENTENCE, SENTENCE.replace("online,", 'online,<sup><a href="#n">1</a></sup>')], ids=["plain", "footnote"]
)
def test_only_the_sentence_is_marked(browser, serve, shown):
    server = serve({"/": f"{MENU}<p id=between>Other words stand between.<p id=quoted>{shown}"})
    tab, plain = browser.new_page(), browser.new_page()
    plain.goto(server.url)
    tab.goto(server.url + text_fragment(SENTENCE))
    wait_until(lambda: differs(tab, plain, "#quoted"), 20)
    assert not differs(tab, plain, "nav")
    assert not differs(tab, plain, "#between")
