"""How a check's rule statuses are stored. The database says, so that ingest and the dbt project cannot disagree."""

from collections import Counter
from functools import lru_cache

from tallymark.storage.records.sessions import KIND_OF_STATUS
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.writer import Row

_TALLIED = ("out_of_order", "not_reached", "not_applicable", "violated", "unheeded")
_KNOWN: list["StatusFormat"] = []


class StatusFormat:
    def __init__(self, statuses: list[str], letters: str, statuses_with_rows: list[str]) -> None:
        self._letters = dict(zip(statuses, letters, strict=True))
        self._with_rows = statuses_with_rows
        self.tallied = lru_cache(maxsize=1024)(self._tallied)

    def _tallied(self, outcomes: tuple[tuple[str, bool | None], ...]) -> tuple[Row, list[tuple[int, bool]]]:
        """The letters and their tallies; and where each result with a row of its own is, and if it is required."""
        results = [(status, bool(required) and KIND_OF_STATUS[status] == "step") for status, required in outcomes]
        letters = "".join(
            self._letters[status].upper() if required else self._letters[status] for status, required in results
        )
        counts, kinds = (
            Counter(status for status, _ in results),
            Counter(KIND_OF_STATUS[status] for status, _ in results),
        )
        skips = counts["skipped"], results.count(("skipped", True))
        rows = [(n, required) for n, (status, required) in enumerate(results) if status in self._with_rows]
        return (letters, kinds["step"], kinds["never"], *skips, *(counts[status] for status in _TALLIED)), rows


def status_format(connection: Connection) -> StatusFormat:
    if not _KNOWN:
        [row] = connection.execute(
            "select tallymark_raw.rule_statuses(), tallymark_raw.status_letters(), tallymark_raw.statuses_with_rows()"
        )
        _KNOWN.append(StatusFormat(*row))
    return _KNOWN[0]
