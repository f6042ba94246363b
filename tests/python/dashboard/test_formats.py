import pytest

from tallymark.dashboard import formats


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (formats.usd, 3.985, "$3.99"),
        (formats.usd, 1234.125, "$1,234.13"),
        (formats.usd, -0.00125, "\u2212$0.0013"),
        (formats.usd, 0.000001, "$0.000001"),
        (formats.usd, 0, "$0.00"),
        (formats.cost, 0, "< $0.000001"),
        (formats.cost, None, "—"),
        (formats.price, 0.125, "$0.125"),
        (formats.price, 0.00001875, "$0.00001875"),
        (formats.price, 3, "$3.00"),
        (formats.number, 12_345_678_901_234_567, "12,345,678,901,234,567"),
        (formats.sentence, '"تحية": 80 of 100', '"تحية\u200e": 80 of 100'),
    ],
)
def test_a_value_is_written_exactly(write, value, text):
    assert write(value) == text


@pytest.mark.parametrize(
    ("name", "text"), [("refund_usd", "$12.00"), ("refund_pct", "12%"), ("wait_ms", "12 ms"), ("refunds", "12")]
)
def test_the_name_of_a_metric_gives_its_unit(name, text):
    assert formats.metric(12, name) == text
