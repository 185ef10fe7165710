import sys

import psutil
import pytest

from sitesummarizer.options import Options
from sitesummarizer.running.child import Child
from sitesummarizer.running.request import Request
from tests.support.runs import have_ended
from tests.support.web import wait_until


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_giving_up_on_a_forked_crawl_ends_all_its_processes(stalled_site):
    others = set(psutil.Process().children(recursive=True))
    started = set()

    def give_up():
        if stalled_site.visits:
            started.update(set(psutil.Process().children(recursive=True)) - others)
            raise TimeoutError

    child = Child(for_many_sites=True)
    with pytest.raises(TimeoutError):
        child.run(Request(Options.parse({"url": stalled_site.url}), {"DOWNLOAD_TIMEOUT": 600}), while_waiting=give_up)
    assert (len(started), child.is_open) == (3, False)  # the one that forks, the crawl and its worker
    wait_until(lambda: have_ended(started))
