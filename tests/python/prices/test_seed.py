"""The default price seed is current, and every provider in it can be named."""

import csv
from importlib.metadata import version
from pathlib import Path

import pytest

from tallymark.price_seed import write_seed

SEED = Path(__file__).parents[3] / "seeds" / "default_prices.csv"


def column(path, name):
    with path.open(encoding="utf-8", newline="") as file:
        return {row[name] for row in csv.DictReader(file)}


def test_the_command_regenerates_the_seed(tmp_path):
    if f"genai-prices {version('genai-prices')} " not in SEED.with_suffix(".yml").read_text(encoding="utf-8"):
        pytest.skip("the seed was made from another version of genai-prices")
    write_seed(tmp_path / "prices.csv")
    assert (tmp_path / "prices.csv").read_text(encoding="utf-8").splitlines() == SEED.read_text("utf-8").splitlines()


def test_each_provider_has_a_spelling():
    assert column(SEED, "provider") - column(SEED.with_name("provider_spellings.csv"), "provider") == {""}
