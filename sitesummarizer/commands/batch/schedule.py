"""Hand the sites to local threads or a Dask cluster, so that no host has two crawls at once."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Event, get_ident

from sitesummarizer.commands.batch.listing import Entry
from sitesummarizer.commands.batch.work import Files, Job, Result, summarize_site
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import site_of
from sitesummarizer.running.child import Child

_Pending = Future[tuple[Result, Files]]
Submit = Callable[[Entry], _Pending]
_MOST_SUBMITTED = 2000  # hosts; a cluster's scheduler need not hold a whole list
_CONNECT_SECONDS = 10


@contextmanager
def on_this_machine(job: Job, at_once: int) -> Iterator[Submit]:
    """Leaving the block ends the crawls that are still running."""
    stopping = Event()
    pool = ThreadPoolExecutor(at_once)  # each thread only waits for a process
    children: dict[int, Child] = {}  # by thread

    def summarize(entry: Entry) -> tuple[Result, Files]:
        thread = get_ident()
        if thread not in children or not children[thread].is_open:
            children[thread] = Child(for_many_sites=True)
        return summarize_site(entry, job, lambda: not stopping.is_set(), children[thread])

    try:
        yield lambda entry: pool.submit(summarize, entry)
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
        for child in children.values():
            child.close(patience=0)


@contextmanager
def on_cluster(job: Job, scheduler: str) -> Iterator[Submit]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs the dask extra: in the checkout, pip install ".[dask]"') from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        pool = client.get_executor(pure=False)
        yield lambda entry: pool.submit(summarize_site, entry, job, _dask_still_wants_it)


def _dask_still_wants_it() -> bool:
    """Dask cancels the tasks of a client that has gone, but cannot stop one that is running."""
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is not None and task.state != "cancelled"


def run_all(submit: Submit, entries: list[Entry]) -> Iterator[tuple[Entry, Result, Files]]:
    """A host's next site is submitted when its last one is back, so each is stored as soon as it is done."""
    hosts: defaultdict[str, deque[Entry]] = defaultdict(deque)
    for entry in entries:
        hosts[site_of(entry.address) if entry.address else entry.key].append(entry)
    waiting = deque(hosts.values())
    finished: SimpleQueue[_Pending] = SimpleQueue()
    running: dict[_Pending, deque[Entry]] = {}
    while waiting or running:
        while waiting and len(running) < _MOST_SUBMITTED:
            host = waiting.popleft()
            future = submit(host[0])
            running[future] = host
            future.add_done_callback(finished.put)
        future = finished.get()
        host = running.pop(future)
        entry = host.popleft()
        try:
            result, files = future.result()
        except InputError as error:
            result, files = Result(entry.url, error=str(error)), {}
        except Exception as error:  # a worker that died of this site, or a cluster that went away
            result, files = Result(entry.url, error=f"the worker failed: {type(error).__name__}"), {}
        if host:
            waiting.appendleft(host)
        yield entry, result, files
