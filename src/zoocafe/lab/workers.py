"""Who does a job's pieces: this machine's threads or processes, or a Dask cluster's workers.

Results are added in the order of their deals, so any workers give the very same figures.
"""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, NamedTuple

from zoocafe.lab.jobs import Job, Results, code_digest
from zoocafe.system.extras import needing
from zoocafe.text.messages import Problem, printable, quoted

HEARTBEAT_SECONDS = 0.2
_AHEAD = 3
_CONNECT_SECONDS, _WORKER_SECONDS = 10, 60


class Workers(NamedTuple):
    start: Callable[[Job, int], Future[Results]]
    """Begins the piece of a job that starts at a deal."""
    capacity: Callable[[], int]
    """How many pieces it can work on at once."""


def pieces(workers: Workers, job: Job, first_deal: int) -> Iterator[Results | None]:
    """Each piece's results in order, and None now and then while waiting."""
    starts = iter(range(first_deal, job.deals, job.run_size))
    pending: deque[Future[Results]] = deque()
    while True:
        room = _AHEAD * workers.capacity() - len(pending)
        pending += (
            workers.start(job, start) for _, start in zip(range(room), starts, strict=False)
        )
        if not pending:
            return
        wait([pending[0]], HEARTBEAT_SECONDS)
        yield pending.popleft().result() if pending[0].done() else None


def open_workers(
    cores: int, scheduler: str | Workers | None, *, has_custom_bot: bool = False
) -> AbstractContextManager[Workers]:
    """`scheduler` is a Dask cluster's address, or the caller's own workers."""
    if isinstance(scheduler, Workers):
        return nullcontext(scheduler)
    if scheduler is not None:
        return cluster(scheduler)
    return processes(cores) if has_custom_bot and cores > 1 else threads(cores)


@contextmanager
def threads(count: int) -> Iterator[Workers]:
    pool = ThreadPoolExecutor(count)
    try:
        yield Workers(lambda job, start: pool.submit(job.work, start), lambda: count)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    from zoocafe.system.processes import process_pool  # A browser's Python has no processes.

    with process_pool(count) as pool:
        yield Workers(lambda job, start: pool.submit(job.work, start), lambda: count)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Dask gives a lost worker's pieces to the others."""
    with needing("cluster"):
        import distributed
    client = _connect(distributed, address)
    executor, latest, sent = client.get_executor(), None, None

    def start(job: Job, first_deal: int) -> Future[Results]:
        nonlocal latest, sent
        if job is not latest:  # As a task, since scattered data would die with its worker.
            latest = job
            sent = client.submit(_unpacked, pickle.dumps(job), code_digest(), pure=False)
        piece: Future[Results] = executor.submit(Job.work, sent, first_deal)
        return piece

    lost = (
        CancelledError,
        ConnectionError,
        distributed.KilledWorker,
        distributed.comm.core.CommClosedError,
    )
    try:
        yield Workers(start, lambda: max(1, _threads_of(client)))
    except lost as error:
        raise Problem("lab.bad.cluster_lost", why=_why(error)) from None
    except ModuleNotFoundError:
        raise Problem("lab.bad.worker_code") from None
    finally:
        executor.shutdown(wait=False)
        client.close()


def _connect(distributed: Any, address: str) -> Any:
    # Dask logs at length what is then said here in one line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise Problem("lab.bad.scheduler", got=quoted(address), why=_why(error)) from None
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        client.close()
        raise Problem("lab.bad.no_workers", got=quoted(address), seconds=_WORKER_SECONDS) from None
    return client


def _threads_of(client: Any) -> int:
    if client.status != "running":
        raise ConnectionError(client.status)
    return int(sum(client.nthreads().values()))


def _unpacked(job: bytes, digest: str) -> Job:
    if digest != code_digest():
        raise Problem("lab.bad.worker_code")
    unpacked: Job = pickle.loads(job)
    return unpacked


def _why(error: BaseException) -> str:
    return printable(str(error).partition("\n")[0][:200]) or type(error).__name__
