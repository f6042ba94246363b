"""Work on JSON that is not decoded yet. Nothing here takes a step in Python for each of millions of values."""

import re
from collections.abc import Callable

# More than this is not a writer's slip, and is left for the decoder to refuse.
_MAX_MENDS = 250_000
_HALF_PAIR = re.compile(
    rb"\\u[dD](?:[89abAB][0-9a-fA-F]{2}(?!\\u[dD][c-fC-F])|(?<!\\u[dD][89abAB]..\\u[dD])[c-fC-F][0-9a-fA-F]{2})"
)
_UP_TO_NON_FINITE = re.compile(
    rb'((?:"[^"\\]*+"[^"NI]*+|[^"NI]++|"(?:[^"\\]++|\\.)*+"?|N(?!aN)|I(?!nfinity))*+)(NaN|Infinity|\Z)'
)


def has_more(document: bytes, marks: bytes, most: int) -> bool:
    """Whether these punctuation marks stand outside strings more than `most` times."""
    if len(document) <= most or sum(map(document.count, marks)) <= most:
        return False
    others = bytes(set(range(256)) - set(b'"' + marks))
    outline = document.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, others).replace(b'""', b"")
    # Two strings that are still apart have a mark between them.
    return outline.count(b'"') > 2 * most + 2 or sum(map(len, outline.split(b'"')[::2])) > most


def without_nuls(document: bytes) -> bytes:
    """Each NUL becomes the replacement character."""
    return _changing_escapes(document, lambda text: text.replace(b"\\u0000", b"\\ufffd"))


def without_half_pairs(document: bytes, escape: bytes) -> bytes:
    """Text cut in the middle of an emoji ends in half a surrogate pair. Each becomes the given escape."""
    if b"\\ud" not in document and b"\\uD" not in document:
        return document
    return _changing_escapes(document, lambda text: _HALF_PAIR.sub(lambda _: escape, text, _MAX_MENDS))


def without_non_finite(document: bytes) -> bytes:
    """As an impossible number, NaN fails later, with its field's name."""
    if b"NaN" not in document and b"Infinity" not in document:
        return document
    return _UP_TO_NON_FINITE.sub(lambda match: match[1] + (match[2] and b"1e999"), document, _MAX_MENDS)


def _changing_escapes(document: bytes, change: Callable[[bytes], bytes]) -> bytes:
    """An escaped backslash begins no escape, so it is hidden meanwhile as a byte that valid JSON never holds."""
    if b"\0" in document:
        return document
    return change(document.replace(b"\\\\", b"\0\0")).replace(b"\0", b"\\")
