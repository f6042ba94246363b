"""Sending a file's records to a running service, once all of them are checked."""

import re
from collections.abc import Callable, Iterable, Iterator
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import quote

import httpx
import msgspec
import tenacity

from tallymark.errors import InvalidError, TallymarkError, TooLargeError, UnavailableError
from tallymark.importer.source import TOO_LONG
from tallymark.records import MAX_BATCH_BYTES, MAX_BATCH_RECORDS, Record
from tallymark.records.fields import Instant

_TRY_AGAIN = (429, 502, 503, 504)


def _plain(value: object) -> str:
    return value.isoformat() if isinstance(value, Instant) else str(value)


encode_record = msgspec.json.Encoder(enc_hook=_plain).encode


class Remote(httpx.Client):
    def __init__(self, url: str, token: str, workspace: str, kind: str) -> None:
        if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", url):
            raise InvalidError("--url must be like https://host:port, with no password or query")
        if not re.fullmatch(r"[!-~]+", token):
            raise InvalidError("--url needs a write token in TALLYMARK_TOKEN")
        try:
            self._endpoint = httpx.URL(f"{url.rstrip('/')}/v1/workspaces/{quote(workspace, safe='')}/{kind}")
        except httpx.InvalidURL as error:
            raise InvalidError(f"--url: {error}") from None
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/x-ndjson"}
        super().__init__(headers=headers, timeout=httpx.Timeout(300, connect=10))

    def send_file(self, batches: Iterable[list[Record]], show: Callable[[str], None]) -> None:
        with TemporaryFile() as checked:
            for batch in batches:
                for record in batch:
                    if len(line := encode_record(record) + b"\n") > MAX_BATCH_BYTES:
                        raise TooLargeError(f"{record.key!r} is too large: {TOO_LONG}")
                    checked.write(line)
            checked.seek(0)
            sent = 0
            for lines in _requests(checked):
                try:
                    self._post(b"".join(lines))
                except TallymarkError as error:
                    raise type(error)(f"{error}; {sent:,} records were stored, and it is safe to run again") from None
                sent += len(lines)
                show(f"{sent:,} sent")

    @tenacity.retry(
        retry=tenacity.retry_if_exception_type(UnavailableError),
        wait=tenacity.wait_exponential(multiplier=0.5),
        stop=tenacity.stop_after_attempt(5),
        reraise=True,
    )
    def _post(self, body: bytes) -> None:
        try:
            response = self.post(self._endpoint, content=body)
        except httpx.HTTPError as error:
            raise UnavailableError(f"{self._endpoint} cannot be reached ({type(error).__name__})") from None
        try:
            answer = msgspec.json.decode(response.content, type=dict[str, Any])
        except msgspec.DecodeError:
            answer = {}
        # A proxy's sign-in page is a 200 too.
        if response.status_code != 200 or "received" not in answer:
            failure = UnavailableError if response.status_code in _TRY_AGAIN else InvalidError
            detail = answer.get("detail", "not a Tallymark reply")
            raise failure(f"{self._endpoint} answered {response.status_code}: {detail!s:.300}")


def _requests(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    # Well under the limit, which a proxy in between may have lowered.
    most_bytes = MAX_BATCH_BYTES // 8
    request: list[bytes] = []
    size = 0
    for line in lines:
        if request and (len(request) == MAX_BATCH_RECORDS or size + len(line) > most_bytes):
            yield request
            request, size = [], 0
        request.append(line)
        size += len(line)
    if request:
        yield request
