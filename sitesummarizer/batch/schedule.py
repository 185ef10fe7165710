"""Hand the sites to an executor, local or Dask's, so that no host has two crawls at once."""

from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue

from sitesummarizer.batch.listing import Entry
from sitesummarizer.batch.work import Job, Result, summarize_site
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import site_of, typed_address

_Done = tuple[Result, dict[str, bytes]]
_MOST_SUBMITTED = 2000  # hosts; a cluster's scheduler need not hold a whole list


@contextmanager
def executor(scheduler: str | None, jobs: int) -> Iterator[Executor]:
    if scheduler is None:
        local = ThreadPoolExecutor(jobs)  # each thread only waits for a process
        try:
            yield local
        finally:
            local.shutdown(wait=False, cancel_futures=True)
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs the dask extra: in the checkout, pip install ".[dask]"') from None
    try:
        client = Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None
    with client:
        yield client.get_executor(pure=False)


def run_all(pool: Executor, entries: list[Entry], job: Job) -> Iterator[tuple[Entry, Result, dict[str, bytes]]]:
    """A host's next site is submitted when its last one is back, so each is stored as soon as it is done."""
    hosts: defaultdict[str, deque[Entry]] = defaultdict(deque)
    for entry in entries:
        url = typed_address(entry.typed)
        hosts[site_of(url) if url else entry.key].append(entry)
    waiting = deque(hosts.values())
    finished: SimpleQueue[Future[_Done]] = SimpleQueue()
    running: dict[Future[_Done], deque[Entry]] = {}
    while waiting or running:
        while waiting and len(running) < _MOST_SUBMITTED:
            host = waiting.popleft()
            future = pool.submit(summarize_site, host[0], job)
            running[future] = host
            future.add_done_callback(finished.put)
        host = running.pop(future := finished.get())
        entry = host.popleft()
        try:
            result, files = future.result()
        except Exception as error:  # a worker that died of this site, or a cluster that went away
            result, files = Result(entry.url, error=f"the worker failed: {type(error).__name__}"), {}
        if host:
            waiting.appendleft(host)
        yield entry, result, files
