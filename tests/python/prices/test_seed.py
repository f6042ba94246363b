"""The default price seed is current, well formed, and holds the providers' list prices."""

import csv
from collections import defaultdict
from decimal import Decimal
from importlib.metadata import version
from pathlib import Path

import pytest

from tallymark.price_seed import write_seed

ROOT = Path(__file__).parents[3]
SEED = ROOT / "seeds" / "default_prices.csv"
PRICES = ["input", "output", "cache_read", "cache_write"]


@pytest.fixture(scope="module")
def entries():
    found = defaultdict(list)
    with SEED.open(encoding="utf-8") as file:
        reader = csv.DictReader(file)
        assert reader.fieldnames == ["model", "provider", "effective_from", "above", *PRICES]
        for row in reader:
            found[row["model"]].append(row)
    return dict(found)


def test_the_command_regenerates_the_seed(tmp_path):
    if f"genai-prices {version('genai-prices')} " not in SEED.with_suffix(".yml").read_text(encoding="utf-8"):
        pytest.skip("the seed was made from another version of genai-prices")
    write_seed(tmp_path / "prices.csv")
    assert (tmp_path / "prices.csv").read_text(encoding="utf-8").splitlines() == SEED.read_text("utf-8").splitlines()


def test_entries_are_well_formed(entries):
    for model, rows in entries.items():
        keys = [(row["effective_from"], row["above"]) for row in rows]
        assert model == model.lower().strip()
        assert len(set(keys)) == len(keys), model
        assert {(day, "") for day, _ in keys} <= set(keys), f"{model} has a tier with no base row"
        assert all(row["input"] and row["output"] for row in rows), model
        assert all(Decimal(row[price] or 0) >= 0 for row in rows for price in PRICES), model


def test_only_free_routes_cost_nothing(entries):
    free = {model for model, rows in entries.items() if rows[-1]["input"] == rows[-1]["output"] == "0"}
    assert "openrouter/deepseek/deepseek-chat-v3-0324:free" in free
    assert [model for model in free if not model.endswith(":free")] == []


@pytest.mark.parametrize(
    ("model", "rows"),
    [
        ("jev", [",,0.042,0,,"]),
        ("claude-haiku-4-5", [",,1,5,0.1,1.25"]),
        ("global.anthropic.claude-haiku-4-5", [",,1,5,0.1,1.25"]),
        ("eu.anthropic.claude-haiku-4-5", [",,1.1,5.5,0.11,1.375"]),
        ("claude-sonnet-4-5", [",,3,15,0.3,3.75", ",200000,6,22.5,0.6,7.5"]),
        ("o3", [",,10,40,0.5,", "2025-06-10,,2,8,0.5,"]),
        ("gpt-4", [",,30,60,,"]),
        ("gpt-4-0125-preview", [",,10,30,,"]),
        ("gpt-4o", [",,2.5,10,1.25,"]),
        ("gpt-4o-2024-05-13", [",,5,15,,"]),
        ("text-embedding-3-small", [",,0.02,0,,"]),
        ("groq/llama-3.3-70b-versatile", [",,0.59,0.79,,"]),
        ("deepseek-r1", [",,0.55,2.19,0.14,"]),
    ],
)
def test_list_prices(entries, model, rows):
    assert [",".join(row[column] for column in ["effective_from", "above", *PRICES]) for row in entries[model]] == rows


@pytest.mark.parametrize("model", ["whisper-1", "tts-1", "llama-3.3-70b-versatile"])
def test_no_bare_entry_without_a_makers_token_price(entries, model):
    assert model not in entries


def test_resellers_are_listed_under_litellms_prefixes(entries):
    prefixes = {model.partition("/")[0] for model in entries}
    assert {"azure", "fireworks_ai", "groq", "openrouter", "together_ai", "vertex_ai"} <= prefixes
