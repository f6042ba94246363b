"""Writes the default price seed from the installed genai-prices: `python -m tallymark.tooling.price_seed FILE`."""

import csv
from pathlib import Path
from typing import Any

import msgspec
from genai_prices.data_units import unit_data

from tallymark.storage.store.keys import grouped
from tallymark.tooling.price_seed.entries import default_entries, encode
from tallymark.usage.units import dimensions, wholes_of

# dbt takes time for each cell of a seed, and the csv module refuses a cell of over 128 KiB.
_ITEMS_PER_CELL = 100
# Parts that providers charge more for, so that their whole's rate is no stand-in.
DEARER_PARTS = {
    "cache_audio_read_tokens",
    "cache_write_1h_tokens",
    "input_audio_tokens",
    "output_audio_tokens",
    "output_image_tokens",
    "output_video_tokens",
}


def write_seed(path: Path) -> None:
    """Write the default prices to PATH as CSV."""
    parts: dict[tuple[str, str], list[dict[str, Any]]] = {("units", ""): unit_rules()}
    entries = default_entries()
    for (provider, prices), names in grouped(sorted(entries), entries.get).items():
        parts.setdefault(("prices", provider), []).append({"names": names, "prices": msgspec.Raw(prices)})
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["part", "provider", "items"])
        for key, items in sorted(parts.items()):
            for first in range(0, len(items), _ITEMS_PER_CELL):
                # A line for each item keeps the file's changes readable.
                lines = [encode(item).decode() for item in items[first : first + _ITEMS_PER_CELL]]
                writer.writerow([*key, "[\n" + ",\n".join(lines) + "\n]"])


def unit_rules() -> list[dict[str, Any]]:
    """What the SQL needs to know about each unit in order to price it without naming it."""
    return [
        {
            "unit": unit,
            "per": data["per"],
            "needs_own_rate": unit in DEARER_PARTS or not wholes_of(unit),
            "paid_through": [
                {"weight": weight, "units": [whole, *wholes_of(whole)]} for whole, weight in whole_weights(unit).items()
            ],
        }
        for unit, data in unit_data.items()
    ]


def whole_weights(unit: str) -> dict[str, int]:
    """Weights under which the wholes' rates sum to what one of this unit has paid as a part of their counts.

    This is inclusion and exclusion: cached audio has paid the audio rate plus the cache rate less the input rate.
    """
    weights: dict[str, int] = {}
    for whole in wholes_of(unit):
        weights[whole] = 1 - sum(weight for part, weight in weights.items() if dimensions()[whole] < dimensions()[part])
    return {whole: weight for whole, weight in weights.items() if weight}
