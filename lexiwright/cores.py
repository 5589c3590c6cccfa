"""Working on several cores, without a broker."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from itertools import chain, islice
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import TypeVar

from lexiwright.orphans import end_with_pipe

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")
MOST_WORKERS = 1024


def cores() -> int:
    """Count the cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_chunks(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], workers: int
) -> Iterator[Result]:
    """Give the result of `work` on each chunk, in order. Few chunks are held at any time."""
    chunks = iter(chunks)
    first = list(islice(chunks, workers))
    if len(first) < 2:
        yield from map(work, chain(first, chunks))
        return
    waiting: deque[Future[Result]] = deque()
    with other_processes(len(first)) as pool:
        for chunk in chain(first, chunks):
            waiting.append(pool.submit(work, chunk))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


@contextmanager
def other_processes(count: int) -> Iterator[Executor]:
    """Give processes that start with their first task, and end with this one or with an error."""
    from loky import ProcessPoolExecutor  # noqa: PLC0415 (most processes start no others)

    # Arrow has started threads by now, which makes forking unsafe. The standard library's fresh
    # processes would run the user's script again, and loky's do not.
    watched, held = Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        count, initializer=_watch, initargs=(watched,), env={"PYTHONSAFEPATH": "1"}
    )
    with watched, held:
        try:
            yield pool
        except BaseException:
            pool.shutdown(kill_workers=True)
            raise
        pool.shutdown()


def _watch(pipe: Connection) -> None:
    end_with_pipe(os.dup(pipe.fileno()))
