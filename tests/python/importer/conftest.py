import json

import pytest

from tallymark.sources.importer.checking import checked
from tallymark.sources.importer.job import Options, Report
from tallymark.sources.importer.source import open_source
from tallymark.storage.records import parse_record


@pytest.fixture
def write(tmp_path):
    def write(content, name="input"):
        content = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(tmp_path / name)

    return write


@pytest.fixture
def read(write):
    """The records in this content, as they would be stored in an empty workspace. `read.report` is the last report."""

    def read(content, kind="model-calls", **options):
        read.report = Report()
        with (
            open_source(write(content), options.get("encoding")) as source,
            checked(source, Options(kind, **options), read.report, lambda _: {}) as documents,
        ):
            return [parse_record(kind, document, set()) for document in documents]

    return read
