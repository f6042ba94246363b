"""Writes the default price seed from the installed genai-prices: `python -m tallymark.tooling.price_seed FILE`."""

import csv
from pathlib import Path
from typing import Any

import msgspec

from tallymark.tooling.price_seed.entries import default_entries
from tallymark.tooling.price_seed.units import unit_rules

# dbt takes time for each cell of a seed, and the csv module refuses a cell of over 128 KiB.
_ITEMS_PER_CELL = 100
_JSON = msgspec.json.Encoder(decimal_format="number")


def write_seed(path: Path) -> None:
    """Write the default prices to PATH as CSV."""
    parts: dict[tuple[str, str], list[dict[str, Any]]] = {("units", ""): unit_rules()}
    names_by_entry: dict[Any, list[str]] = {}
    for name, entry in sorted(default_entries().items()):
        names_by_entry.setdefault(entry, []).append(name)
    for entry, names in names_by_entry.items():
        prices = [price.as_item() for price in entry.prices]
        parts.setdefault(("prices", entry.provider), []).append({"names": names, "prices": prices})
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["part", "provider", "items"])
        for key, items in sorted(parts.items()):
            for first in range(0, len(items), _ITEMS_PER_CELL):
                # A line for each item keeps the file's changes readable.
                lines = [_JSON.encode(item).decode() for item in items[first : first + _ITEMS_PER_CELL]]
                writer.writerow([*key, "[\n" + ",\n".join(lines) + "\n]"])
