"""Receiving a request's body, within the limits of size and time. A large one waits for its turn on disk."""

import asyncio
import gzip
import zlib
from typing import IO

from fastapi import Request

from tallymark.errors import InvalidError, StalledError, TooLargeError
from tallymark.storage.records import MAX_BATCH_BYTES

PAUSE_SECONDS = 30
UPLOAD_SECONDS = 600

_CHUNK = 2**20
_TOO_LARGE = f"a request's body is at most {MAX_BATCH_BYTES // 2**20} MiB, compressed or not"


def is_gzipped(request: Request) -> bool:
    encoding = request.headers.get("content-encoding", "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise InvalidError("Content-Encoding: only gzip is read")
    return encoding == "gzip"


def declared_size(request: Request) -> int:
    if (size := int(request.headers.get("content-length", 0))) > MAX_BATCH_BYTES:
        raise TooLargeError(_TOO_LARGE)
    return size


async def receive_body(request: Request, file: IO[bytes]) -> None:
    clock = asyncio.get_running_loop().time
    try:
        async with asyncio.timeout(UPLOAD_SECONDS), asyncio.timeout(PAUSE_SECONDS) as pause:
            async for chunk in request.stream():
                _append(file, chunk)
                pause.reschedule(clock() + PAUSE_SECONDS)
    except TimeoutError:
        raise StalledError(f"the body paused for {PAUSE_SECONDS} s, or took over {UPLOAD_SECONDS} s in all") from None


def inflate(compressed: IO[bytes], file: IO[bytes]) -> None:
    compressed.seek(0)
    try:
        with gzip.GzipFile(fileobj=compressed, mode="rb") as inflated:
            while chunk := inflated.read(_CHUNK):
                _append(file, chunk)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InvalidError(f"the body is not valid gzip ({error})") from None


def _append(file: IO[bytes], chunk: bytes) -> None:
    if file.tell() + len(chunk) > MAX_BATCH_BYTES:
        raise TooLargeError(_TOO_LARGE)
    file.write(chunk)
