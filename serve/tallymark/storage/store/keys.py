"""Short keys for long columns."""

import hashlib

import msgspec


def key_of(*parts: object) -> int:
    """A 64-bit hash that stands for columns too long to index."""
    digest = hashlib.blake2b(msgspec.json.encode(parts, enc_hook=str), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
