import asyncio
import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from tallymark.dashboard.tables import Column, Table


def download(value):
    async def text():
        table = Table("t", "T", [{"x": value}], [Column("X", "text", "x")])
        return "".join([part async for part in table.csv()])

    return asyncio.run(text()).removeprefix("\ufeff")


@settings(derandomize=True, deadline=None)
@given(st.text("=+-@\t\r\n ,;\"'a1\uff1d", max_size=6))
def test_text_survives_and_never_starts_a_formula(text):
    _, (cell,) = csv.reader(io.StringIO(download(text), newline=""))
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(("=", "+", "-", "@", "\uff1d"))


def test_a_negative_number_stays_a_number():
    assert download(-5) == '"x"\r\n-5\r\n'
