"""Short keys for long columns, and grouping by a key."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec

Item = TypeVar("Item")


def key_of(*parts: object) -> int:
    """A 64-bit hash that stands for columns too long to index."""
    digest = hashlib.blake2b(msgspec.json.encode(parts, enc_hook=str), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def grouped(items: Iterable[Item], key: Callable[[Item], Any]) -> defaultdict[Any, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
