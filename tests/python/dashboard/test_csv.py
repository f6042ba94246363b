import asyncio
import csv
import io
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.pages import call, rows, session, step
from tallymark.dashboard.address import Address
from tallymark.dashboard.downloads import as_csv
from tallymark.dashboard.tables import Column, Table

TEXTS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1+1", 'a;=1+1,"b"', "Grüße 你好 مرحبا", "two\nlines"]


def download(value):
    async def text():
        table = Table(Address.of("/", ""), "t", "T", [{"x": value}], columns=[Column("X", "text", "x")])
        return "".join([part async for part in as_csv(table)])

    return asyncio.run(text()).removeprefix("\ufeff")


@settings(derandomize=True, deadline=None)
@given(st.text("=+-@\t\r\n ,;\"'a1\uff1d", max_size=6))
def test_text_survives_and_never_starts_a_formula(text):
    _, (cell,) = csv.reader(io.StringIO(download(text), newline=""))
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(("=", "+", "-", "@", "\uff1d"))


def test_a_negative_number_stays_a_number():
    assert download(-5) == '"x"\r\n-5\r\n'


def test_a_list_in_a_cell_is_written_as_the_screen_has_it_and_the_file_is_named_for_its_table(workspace, page):
    found = step("skipped", failure_mode="curt", evidence=[{"turn": 1, "quote": "No."}])
    workspace.send("sessions", [session(f"s{n}", found if n < 3 else step("done")) for n in range(10)])
    (scores,) = rows(page("/report", csv="scoreboard"))
    assert scores["top_failing_rules"] == "Greet: 30% of 10"
    patterns = page("/report", csv="patterns-p")
    assert [(row["sub_patterns"], row["examples"]) for row in rows(patterns)] == [("curt: 3", "No.")]
    assert f'"tallymark-{workspace.name}-report-p.csv"' in patterns.headers["content-disposition"]
    # Wilson's interval of 7 in 10 is 39.7% to 89.2%.
    (rule,) = rows(page("/procedure", id="p", csv="ladder"))
    assert (rule["interval_low"], rule["interval_high"]) == ("40", "89")


@pytest.mark.slow
def test_a_spreadsheet_reads_text_as_text_and_figures_as_numbers(workspace, page, tmp_path):
    if not (soffice := shutil.which("soffice")):
        pytest.skip("no LibreOffice on PATH")
    usage = {"input_tokens": 1234, "cache_read_tokens": 1000, "cost_usd": 0.000012}
    workspace.send("model-calls", [call(f"c{n}", purpose=text, **usage) for n, text in enumerate(TEXTS)])
    (tmp_path / "calls.csv").write_bytes(page("/calls", csv="list").content)
    (tmp_path / "purposes.csv").write_bytes(page("/explore", about="spend", by="purpose", csv="breakdown").content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    # Commas, double quotes and UTF-8. With no dialog, LibreOffice 7.4 does not take the encoding from the file's mark.
    command = [soffice, profile, "--headless", "--infilter=CSV:44,34,76", "--convert-to", "fods"]
    subprocess.run([*command, "calls.csv", "purposes.csv"], cwd=tmp_path, check=True, capture_output=True)

    for name in ("calls", "purposes"):
        heading, *lines = sheet(tmp_path / f"{name}.fods")
        read = [dict(zip(heading, line, strict=False)) for line in lines[: len(TEXTS)]]
        assert {row["purpose"].removeprefix("'") for row in read} == set(TEXTS)
        assert {(row["input_tokens"], row["cache_read_tokens"], row["cost_usd"]) for row in read} == {
            tuple(usage.values())
        }


def sheet(path):
    """The rows of a flat OpenDocument spreadsheet, which must have no formula."""
    table, office, text = (
        f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
    )

    def values(cell):
        assert cell.get(f"{table}formula") is None
        for space in cell.iter(f"{text}s"):
            space.text = " "
        is_number = cell.get(f"{office}value-type") == "float"
        lines = ("".join(line.itertext()) for line in cell.iter(f"{text}p"))
        value = float(cell.get(f"{office}value")) if is_number else "\n".join(lines)
        return [value] * int(cell.get(f"{table}number-columns-repeated", 1))

    return [
        [value for cell in row for value in values(cell)] for row in ElementTree.parse(path).iter(f"{table}table-row")
    ]
