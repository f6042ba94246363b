"""A file or standard input, gzipped or not, as text that can be read more than once."""

import gzip
import hashlib
import io
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, TextIO, cast

import chardet

from tallymark.errors import InvalidError, TooLargeError

HEAD_SIZE = 200_000
# One JSON or XML document, which may hold a whole run, is read into memory.
MAX_DOCUMENT_BYTES = 256 * 2**20
TOO_LONG = f"a row, or one JSON or XML document, is at most {MAX_DOCUMENT_BYTES // 2**20} MiB"
NOT_A_TABLE = "this is a workbook or a zip archive: save the table as CSV"
_GZIP_MAGIC = b"\x1f\x8b"
_ZIP_MAGIC = b"PK\x03\x04"
_OLD_WORKBOOK_MAGIC = b"\xd0\xcf\x11\xe0"
_ERA = chardet.EncodingEra.MODERN_WEB

Watcher = Callable[[BinaryIO, int], BinaryIO]


class Source:
    """`watch` wraps the bytes of each pass over the file, given their number, to show progress."""

    def __init__(self, path: Path, encoding: str | None, watch: Watcher | None) -> None:
        self.path, self._watch = path, watch
        with self._bytes() as stream:
            head = stream.read(HEAD_SIZE)
        if head.startswith(_OLD_WORKBOOK_MAGIC):
            raise InvalidError(NOT_A_TABLE)
        self.is_zip = head.startswith(_ZIP_MAGIC)
        encoding = "utf-8" if self.is_zip else encoding
        found = encoding or chardet.detect(head, encoding_era=_ERA, prefer_superset=False)["encoding"] or "utf-8"
        try:
            self.head = head.decode(found, "replace").removeprefix("\ufeff")
        except LookupError:
            raise InvalidError(f"--encoding: {found!r} is not an encoding") from None
        if not self.head.strip():
            raise InvalidError("the file is empty")
        # A start in plain ASCII says nothing about the rest, so it counts as UTF-8.
        self.encoding = "utf-8-sig" if found.lower() in ("ascii", "utf-8", "utf8") else found

    @cached_property
    def digest(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        with self._bytes() as stream:
            try:
                yield io.TextIOWrapper(stream, self.encoding, newline="")
            except UnicodeError:
                name = self.encoding.removesuffix("-sig")
                raise InvalidError(f"not all of it is {name}: name its encoding, as in --encoding cp1252") from None

    def lines(self) -> Iterator[str]:
        with self.text() as text:
            while line := text.readline(MAX_DOCUMENT_BYTES):
                if len(line) == MAX_DOCUMENT_BYTES:
                    raise TooLargeError(f"a line is too long: {TOO_LONG}")
                yield line

    @contextmanager
    def _bytes(self) -> Iterator[BinaryIO]:
        with self.path.open("rb") as file:
            is_gzip = file.peek().startswith(_GZIP_MAGIC)
            stream = self._watch(file, self.path.stat().st_size) if self._watch else file
            try:
                yield cast(BinaryIO, gzip.GzipFile(fileobj=stream)) if is_gzip else stream
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise InvalidError(f"not valid gzip ({error})") from None


@contextmanager
def open_source(name: str, encoding: str | None = None, watch: Watcher | None = None) -> Iterator[Source]:
    path = Path(name)
    with ExitStack() as stack:
        if name == "-" or not path.is_file():
            # A pipe can be read only once.
            pipe = sys.stdin.buffer if name == "-" else stack.enter_context(path.open("rb"))
            path = Path(stack.enter_context(TemporaryDirectory(prefix="tallymark-"))) / "input"
            with path.open("wb") as copy:
                shutil.copyfileobj(pipe, copy)
        yield Source(path, encoding, watch)
