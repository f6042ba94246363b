"""The default price seed is current, and every provider in it can be named."""

import csv
from pathlib import Path

from tallymark.tooling.price_seed import write_seed

SEED = Path(__file__).parents[3] / "seeds" / "default_prices.csv"


def column(path, name):
    with path.open(encoding="utf-8", newline="") as file:
        return {row[name] for row in csv.DictReader(file)}


def test_the_command_regenerates_the_seed(tmp_path):
    write_seed(tmp_path / "prices.csv")
    written, shipped = (path.read_text(encoding="utf-8").splitlines() for path in (tmp_path / "prices.csv", SEED))
    assert written == shipped, "the installed genai-prices has other prices: run `make prices`"


def test_each_provider_has_a_spelling():
    assert column(SEED, "provider") - column(SEED.with_name("provider_spellings.csv"), "provider") == {""}
