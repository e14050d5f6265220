"""The exhaustive tests take many hours, so they are dealt into shards that can run apart."""

import hashlib
import re

COUNT = 256  # So many that CI has the time for one.


def shard_of(test_name):
    """Shards are numbered from 1. A test's name alone decides its shard, so a new test moves no other."""
    return int.from_bytes(hashlib.sha256(test_name.encode()).digest()) % COUNT + 1


def shards_named(text):
    """Take a shard's number, a range such as 9-16, or a commit's whole hash, which chooses one shard."""
    if re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", text):
        chosen = int(text, 16) % COUNT + 1
        return range(chosen, chosen + 1)
    if numbers := re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", text):
        first, last = int(numbers[1]), int(numbers[2] or numbers[1])
        if 1 <= first <= last <= COUNT:
            return range(first, last + 1)
    raise ValueError(f"give a number from 1 to {COUNT}, a range such as 9-16, or a commit's whole hash; not {text!r}")
