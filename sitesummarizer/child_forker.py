"""The process of `sitesummarizer.child.ForkingChild`: load all that a run needs, then fork for each request.

Each copy goes on as `sitesummarizer.child_main` does, and ends with its crawl. So nothing of one site reaches the next.
"""

import gc
import os
import signal
import sys
from importlib import import_module
from multiprocessing.connection import Connection, wait

from sitesummarizer import child_main
from sitesummarizer.child import Request
from sitesummarizer.feeds.templating import prepare_report
from sitesummarizer.worker_process import load_analysis

# What a crawl would import only once it has its request.
_LATE_IMPORTS = ("addon", "closing", "console", "runner")


def _fork_for_each_request(from_caller: int) -> Request:
    """Returns in each copy, with that copy's request. This process stays here until the caller has gone."""
    statuses = Connection(int(sys.argv[1]), readable=False)
    _load_everything()
    while True:
        try:
            request = child_main.read_request(from_caller)
        except EOFError:
            os._exit(0)  # a usual exit would take its time to free what was loaded
        copy_has_ended, held_by_copy = os.pipe()
        copy = os.fork()
        if not copy:
            statuses.close()
            return request
        os.close(held_by_copy)
        # The caller sends nothing during a crawl, so its pipe is ready only if it has given up or gone.
        if from_caller in wait([from_caller, copy_has_ended]):
            os.kill(copy, signal.SIGKILL)
            os.waitpid(copy, 0)
            os._exit(0)
        os.close(copy_has_ended)
        statuses.send(os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1]))


def _load_everything() -> None:
    """Nothing here may start a thread or the reactor, since a copy could not use them."""
    gc.disable()
    load_analysis()
    for name in _LATE_IMPORTS:
        import_module(f"sitesummarizer.{name}")
    prepare_report()
    gc.freeze()  # a collection in a copy would write to every object, and so copy all the memory
    gc.enable()


if __name__ == "__main__":
    child_main.main(_fork_for_each_request)
