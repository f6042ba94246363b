import pytest

from tallymark.importer.job import Options, Report
from tallymark.importer.reading import read_batches
from tallymark.importer.source import open_source


@pytest.fixture
def write(tmp_path):
    def write(content, name="input"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(tmp_path / name)

    return write


@pytest.fixture
def read(write):
    """The records in this content. The last report is kept as `read.report`."""

    def read(content, kind="model-calls", **options):
        read.report = Report()
        with open_source(write(content), options.get("encoding")) as source:
            return [each for batch in read_batches(source, Options(kind, **options), read.report) for each in batch]

    return read
