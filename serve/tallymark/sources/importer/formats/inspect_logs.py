"""Inspect's logs: a session for each sample and epoch, with a check for each scorer."""

import re
import zlib
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from backports.zstd import ZstdError, zipfile

from tallymark.errors import InvalidError, TooLargeError
from tallymark.sources.importer.documents import decode_object, objects_in
from tallymark.sources.importer.entries import digest
from tallymark.sources.importer.formats.row import Format, Row, as_name
from tallymark.sources.importer.job import Fields, Place
from tallymark.sources.importer.paths import PARENT
from tallymark.sources.importer.source import MAX_DOCUMENT_BYTES, NOT_A_TABLE, TOO_LONG, Source

# As Inspect's `value_to_float` has them. A percentage is a score that --score-range leaves alone.
_PASS, _FAIL = {"result": "followed", "score": "100%"}, {"result": "deviated", "score": "0%"}
_GRADES = {
    **dict.fromkeys(["c", "yes", "true"], _PASS),
    **dict.fromkeys(["i", "n", "no", "false"], _FAIL),
    "p": {"result": "partial", "score": "50%"},
}
# The second is all that a run has until it ends.
_HEADERS = ("header.json", "_journal/start.json")


def archive_documents(source: Source) -> Iterator[tuple[Place, Any]]:
    """A `.eval` file is a zip archive. Each sample comes as a `.json` log that holds just that one."""
    try:
        with zipfile.ZipFile(source.path) as archive:
            names = dict.fromkeys(archive.namelist())
            if not (header_name := next((name for name in _HEADERS if name in names), None)):
                raise InvalidError(NOT_A_TABLE)

            def member(name: str) -> Fields:
                if archive.getinfo(name).file_size > MAX_DOCUMENT_BYTES:
                    raise TooLargeError(f"{name} is too large: {TOO_LONG}")
                return decode_object(archive.read(name).decode(errors="replace"))

            header = member(header_name)
            for name in names:
                if re.fullmatch(r"samples/.+\.json", name):
                    yield name, header | {"samples": [member(name)]}
    except (zipfile.BadZipFile, zlib.error, ZstdError, EOFError, RuntimeError, ValueError) as error:
        raise InvalidError(f"not a zip archive that can be read ({error})") from None


def _read(row: Row) -> list[Fields]:
    task, sample = row.get(PARENT, "eval", "task") or "inspect", row.get("id")
    created = row.get(PARENT, "eval", "created")
    names = [row.get(PARENT, "eval", name) for name in ("run_id", "task_id", "model")]
    run = digest(*names, task, row.seconds(created))
    if (status := row.get(PARENT, "status") or "started") != "success":
        row.file.report.note(f"the run's status is {status!r}, so samples may be missing")
    fields = {
        "session_id": row.get("uuid") or as_name(f"{run}-{sample}-{row.get('epoch')}"),
        "started_at": row.get("started_at") or created or row.file.time,
        "ended_at": row.get("completed_at"),
        # Most tasks number their samples from 1.
        "case_id": as_name(f"{task}/{sample}"),
        "config.model": row.get(PARENT, "eval", "model"),
        "session_status": "failed" if row.get("error") else "excluded" if row.get("invalidation") else None,
    }
    checks = [{"procedure_id": as_name(f"{task}/{name}"), **_graded(row, value)} for name, value in _scores(row)]
    return [fields | check for check in checks] or [fields]


def _scores(row: Row) -> Iterator[tuple[str, Any]]:
    scores = row.values.get("scores")
    if not scores and row.get("error"):
        # Checks with no result, so that the failure shows under each procedure too.
        names = (str(each.get("name")).rpartition("/")[2] for each in objects_in(row.get(PARENT, "eval", "scorers")))
        yield from dict.fromkeys(names).items()
    # The first versions had one scorer.
    if not scores and (value := row.get("score", "value")) is not None:
        yield "score", value
    for scorer in scores if isinstance(scores, dict) else ():
        value = row.get("scores", scorer, "value")
        if isinstance(value, dict):
            yield from ((f"{scorer}/{name}", part) for name, part in value.items())
        else:
            yield scorer, value


def _graded(row: Row, value: Any) -> Fields:
    if grade := _GRADES.get(str(value).lower()):
        return grade
    if isinstance(value, int | Decimal) or (isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?", value)):
        return {"score": Decimal(value)}
    if value is not None:
        row.file.report.tallies["checks left unrated, as their score is neither a grade nor a number"] += 1
    return {}


FORMAT = Format("an Inspect log", "sessions", [{"id", "epoch"}], ["samples"], _read, {"eval", "plan"})
