import sys

from tests.support.runs import ROOT, run

LEFT_AFTER_CLOSE = """
import threading
from sitesummarizer.models.method import Method
from sitesummarizer.worker import Worker
Worker(Method()).close()
print(threading.active_count())
"""


def test_closing_leaves_no_thread_to_race_with_the_exit():
    assert run([sys.executable, "-c", LEFT_AFTER_CLOSE], ROOT).stdout == "1\n"
