"""The units of genai-prices, and which count includes which: a unit is a part of those whose dimensions it extends."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache

TOKEN_FIELDS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")


@cache
def dimensions() -> dict[str, frozenset[tuple[str, str]]]:
    # Imported on first use: the library takes a moment to load.
    from genai_prices.data_units import unit_data

    return {unit: frozenset(data["dimensions"].items()) for unit, data in unit_data.items()}


@lru_cache(maxsize=1024)
def wholes_of(unit: str) -> list[str]:
    """The units whose counts include this one's, the narrowest first."""
    units = dimensions()
    wholes = [whole for whole in units if units[whole] < units.get(unit, frozenset())]
    return sorted(wholes, key=lambda whole: -len(units[whole]))


def with_wholes(counts: Mapping[str, float]) -> dict[str, float]:
    """The counts, with each whole that was left out set to the least that its parts allow."""
    filled = dict(counts)
    missing = {whole for part in counts for whole in wholes_of(part)} - counts.keys()
    for whole in sorted(missing, key=lambda unit: -len(dimensions()[unit])):
        # Parts that differ in one and the same dimension do not overlap, so they add up.
        sums: dict[frozenset[str], float] = defaultdict(int)
        for part, count in filled.items():
            if whole in wholes_of(part):
                sums[frozenset(name for name, _ in dimensions()[part] - dimensions()[whole])] += count
        filled[whole] = max(sums.values())
    return filled


def oversized_parts(counts: Mapping[str, float]) -> dict[str, str]:
    """Each unit whose count exceeds that of a whole which must include it, with that whole."""
    return {
        part: whole for part, count in counts.items() for whole in wholes_of(part) if count > counts.get(whole, count)
    }
