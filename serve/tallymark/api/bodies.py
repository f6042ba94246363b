"""Reading a request's body, within the size limit."""

import gzip
import io
import zlib

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from tallymark.errors import InvalidError, TooLargeError
from tallymark.records import MAX_BATCH_BYTES

_TOO_LARGE = f"a request's body is at most {MAX_BATCH_BYTES // 2**20} MiB, compressed or not"


async def read_body(request: Request) -> bytes:
    encoding = request.headers.get("content-encoding", "identity").lower()
    if encoding not in ("identity", "gzip"):
        raise InvalidError("Content-Encoding: only gzip is read")
    if int(request.headers.get("content-length", 0)) > MAX_BATCH_BYTES:
        raise TooLargeError(_TOO_LARGE)
    body = io.BytesIO()
    async for chunk in request.stream():
        if body.tell() + len(chunk) > MAX_BATCH_BYTES:
            raise TooLargeError(_TOO_LARGE)
        body.write(chunk)
    return await run_in_threadpool(_inflate, body) if encoding == "gzip" else body.getvalue()


def _inflate(body: io.BytesIO) -> bytes:
    body.seek(0)
    try:
        inflated = gzip.GzipFile(fileobj=body).read(MAX_BATCH_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InvalidError(f"the body is not valid gzip ({error})") from None
    if len(inflated) > MAX_BATCH_BYTES:
        raise TooLargeError(_TOO_LARGE)
    return inflated
