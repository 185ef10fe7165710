import sys
from contextlib import closing

import psutil
import pytest

from sitesummarizer.child import ForkingChild, Request
from tests.support.runs import have_ended
from tests.support.web import wait_until


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_giving_up_on_a_forked_crawl_ends_all_its_processes(stalled_site):
    others = set(psutil.Process().children(recursive=True))
    started = set()

    def is_wanted():
        if stalled_site.visits:
            started.update(set(psutil.Process().children(recursive=True)) - others)
        return not started

    with closing(ForkingChild()) as child:
        request = Request({"url": stalled_site.url}, {"DOWNLOAD_TIMEOUT": 600}, ("json",))
        assert child.run(request, timeout=60, is_wanted=is_wanted).error == "stopped"
        assert len(started) == 3  # the forker, the crawl and its worker
        wait_until(lambda: have_ended(started))
