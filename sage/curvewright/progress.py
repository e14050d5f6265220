"""Progress on stderr, for work that lasts more than two seconds."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 10
    yield from tqdm(items, description, total, leave=False, delay=2, mininterval=interval)
