"""The worked workspace of the dbt project's tests: its records, its raw rows and its answers."""

from pathlib import Path

FOLDER = Path("tests/answers")
RECORDS = FOLDER / "records.json"
ROWS = Path("seeds/worked_rows.csv")
