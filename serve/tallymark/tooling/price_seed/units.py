"""What the SQL needs to know about each unit in order to price it without naming it."""

from typing import Any

from genai_prices.data_units import unit_data

from tallymark.usage.units import dimensions, wholes_of

# Parts that providers charge more for, so that their whole's rate is no stand-in.
DEARER_PARTS = {
    "cache_audio_read_tokens",
    "cache_write_1h_tokens",
    "input_audio_tokens",
    "output_audio_tokens",
    "output_image_tokens",
    "output_video_tokens",
}


def unit_rules() -> list[dict[str, Any]]:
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
