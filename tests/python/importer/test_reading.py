import gzip
import json
import random
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal

import pytest
from babel.numbers import format_decimal

from tallymark.errors import InvalidError
from tallymark.sources.importer import entries

CLEAN = """called_at,model,purpose,input_tokens,cost_usd
2026-03-02T09:15:00Z,gpt-4o,Prüfung,1234,0.05
2026-03-17T18:00:00Z,jev,check,7,1.234
"""
OBJECTS = [
    {"called_at": 1772442900, "model": "gpt-4o", "purpose": "Prüfung", "input_tokens": 1234, "cost_usd": 0.05},
    {"called_at": 1773770400000, "model": "jev", "purpose": "check", "input_tokens": "7", "cost_usd": 1.234},
]
STYLES = {
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "decomposed": CLEAN.replace("ü", "u\u0308"),
    "exponents": CLEAN.replace("1234", "1.234E+03").replace("0.05", "5.000e-2"),
    "float noise": CLEAN.replace("0.05", "0.05000000000000001").replace("1234", "1234.0"),
    "german": "sep=;\nCalled At;Model;Purpose;Input Tokens;Cost (USD)\n02.03.2026 09:15;gpt-4o;Prüfung;1.234;0,05\n"
    ";;;;\n17.03.2026 18:00;jev;check;7;1,234\n",
    "american": "Model,all\n\nDate,Time,Model,Purpose,Prompt tokens,Cost,\n,,,,tokens,USD,\n"
    '3/2/26,9:15 AM,gpt-4o,Prüfung,"1,234",$0.05,\n3/17/26,6:00 PM,jev,check,7,$1.234,\nTotal,,,,"1,241",$1.284,\n',
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "json array": json.dumps(OBJECTS),
    "indented objects": "\n".join(json.dumps(each, indent=2) for each in OBJECTS),
}


@pytest.mark.parametrize("style", STYLES)
def test_every_style_gives_the_same_calls_and_ids(read, style):
    calls = read(STYLES[style])
    assert [(c.called_at, c.model, c.purpose, c.input_tokens, round(c.cost_usd, 9)) for c in calls] == [
        (datetime(2026, 3, 2, 9, 15, tzinfo=UTC), "gpt-4o", "Prüfung", 1234, Decimal("0.05")),
        (datetime(2026, 3, 17, 18, tzinfo=UTC), "jev", "check", 7, Decimal("1.234")),
    ]
    assert [call.call_id for call in calls] == [call.call_id for call in read(CLEAN)]


@pytest.mark.parametrize("locale", ["en_US", "de_DE", "fr_FR", "de_CH", "en_IN"])
def test_numbers_and_dates_survive_a_locale(read, locale):
    dice = random.Random(locale)
    start, pattern = datetime(2026, 1, 1, tzinfo=UTC), "%m/%d/%Y %I:%M %p" if locale == "en_US" else "%d/%m/%Y %H:%M"
    rows = [
        (
            start + timedelta(minutes=dice.randrange(500_000)),
            dice.randrange(10**n),
            Decimal(dice.randrange(10**n)) / 1000,
        )
        for n in dice.choices(range(1, 10), k=200)
    ]
    lines = [
        f"{at:{pattern}};{format_decimal(n, locale=locale)};{format_decimal(x, locale=locale)}" for at, n, x in rows
    ]
    calls = read("\n".join(["time;input_tokens;cost", *lines]))
    assert [(call.called_at, call.input_tokens, call.cost_usd) for call in calls] == rows


@pytest.mark.parametrize(
    "written",
    ["46083.5", "2 Mar 2026 12:00", "2026/03/02 12:00", "20260302120000", "1772452800000000000",
     "Mon Mar 02 2026 13:00:00 GMT+0100 (Central European Time)", "2026-03-02 12:00:00 UTC"],
)  # fmt: skip
def test_time_spellings(read, written):
    assert read(f"time,cost\n{written},1\n")[0].called_at == datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    "pattern",
    ["%d.%m.%Y %H:%M:%S", "%m/%d/%y %I:%M:%S %p", "%b %d, %Y %I:%M%p", "%H:%M %d %B %Y", "%Y/%m/%d %H:%M:%S.%f",
     "%a, %d %b %Y %H:%M:%S %z", "%Y-%m-%d %H:%M:%S.%f999 +05:30", "%Y-%m-%d %H:%M:%S,%f", "%d %b %Y %I %p +05:30"],
)  # fmt: skip
def test_times_that_share_an_hour_keep_their_minutes(read, pattern):
    dice = random.Random(pattern)
    zone = timezone(timedelta(hours=5, minutes=30)) if "%z" in pattern or "+" in pattern else UTC
    start = datetime(2026, 3, 17, 22, tzinfo=zone)
    written = [f"{start + timedelta(seconds=dice.uniform(0, 15 * 3600)):{pattern}}" for _ in range(100)]
    calls = read("\n".join(["time;cost", *(f"{text};1" for text in written)]))
    assert [call.called_at for call in calls] == [
        datetime.strptime(text, pattern).replace(tzinfo=zone) for text in written
    ]


def test_what_reads_two_ways_needs_its_option(read):
    with pytest.raises(InvalidError, match=r"line 2: called_at: '01/02/2026'.*--date-order"):
        read("time\n01/02/2026\n", skip_bad=True)
    assert [read("time,cost\n01/02/2026,1\n", date_order=order)[0].called_at.month for order in ("dmy", "mdy")] == [
        2,
        1,
    ]
    table = "time;cost\n2026-01-01;1.234\n"
    with pytest.raises(InvalidError, match="--decimal"):
        read(table)
    assert read(table, decimal="comma")[0].cost_usd == 1234


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ('Title\ntime,model,cost\n2026-01-01,"a\nb",1\n\n2026-01-01,a,€5\n', "line 6: cost_usd: '€5'"),
        ("time,input_tokens\n2026-01-01,-4\n", "line 2: input_tokens"),
        ("time,input_tokens\n2026-01-01,1.5\n", "line 2: input_tokens"),
        ("time,input_tokens\n2026-01-01,1,234\n", "line 2: has 3 cells"),
        ("time,input_tokens\n2026-01-01\n", "line 2: has 1 cells"),
        ("time\n13/01/2026\n01/13/2026\n", "line 3: called_at"),
        ("time\nMarch 2026\n", "line 2: called_at"),
        ("time\n2 Mar 2026 10:00 CST\n", "line 2: called_at"),
        ('{"time": 1772442900, "usage": {"billed_units": 5}}', "line 1: billed_units"),
        ('{"time": 1772442900}\n\n{"time": \n', "line 3: not valid JSON"),
        ('[\n{"time": 1772442900},\n{"time": 1772442900,\n"cost": NaN}]', "line 3: cost_usd"),
    ],
)
def test_a_bad_row_is_named(read, content, problem):
    with pytest.raises(InvalidError, match="nothing was stored"):
        read(content)
    [reported] = read.report.problems
    assert reported.startswith(problem)


@pytest.mark.parametrize(
    "content", ['{"time": 1772442900, "cost": 1, "error": []}', "time,cost,error\n2026-01-01,1,[]"]
)
def test_an_empty_list_or_object_of_errors_is_no_error(read, content):
    assert [call.error for call in read(content)] == [None]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "empty"),
        ("a,b\n1,2\n", {}, "no header"),
        ("model,when\nx,2026-01-01\n", {}, "--map called_at=COLUMN"),
        ("time,cost,Cost\n2026-01-01,1,2\n", {}, "two columns"),
        ('time,model\n2026-01-01,"a\n2026-01-02,b\n', {}, "line 2: a quoted cell"),
        ('[{"time": 1772442900},', {}, "not closed"),
        (gzip.compress(CLEAN.encode())[:-9], {}, "gzip"),
        (CLEAN, {"columns": {"model": "engine"}}, "no column 'engine'"),
        ('{"time": 1772442900}', {"columns": {"model": "a.b"}}, "no row has 'a.b'"),
    ],
)
def test_a_bad_file_is_refused_even_when_skipping(read, content, options, cause):
    with pytest.raises(InvalidError, match=cause):
        read(content, skip_bad=True, **options)


def test_paths_and_constants(read):
    document = {"time": 1772442900, "model": "no", "tags": {"gen_ai.model": "yes"}, "usage": [{"in": 5}], "prompt": "x"}
    columns = {"model": "tags.gen_ai.model", "input_tokens": "usage[0].in"}
    [call] = read(json.dumps(document), columns=columns, constants={"purpose": "check"})
    assert (call.model, call.input_tokens, call.purpose) == ("yes", 5, "check")
    assert read.report.ignored == {"model", "prompt"}


def test_a_long_array_and_late_accents(read):
    objects = [{"call_id": n, "called_at": 1772442900, "model": "m" * 200, "cost_usd": 1} for n in range(2000)]
    objects[-1]["model"] = "é"
    calls = read(json.dumps(objects, ensure_ascii=False))
    assert ([call.call_id for call in calls], calls[-1].model) == ([str(n) for n in range(2000)], "é")


def test_repeats_count_and_overlaps_do_not(read, monkeypatch):
    monkeypatch.setattr(entries, "BATCH_RECORDS", 7)
    dice = random.Random(1)
    rows = [f"2026-01-0{dice.randint(1, 3)},{dice.randint(1, 4)}" for _ in range(100)]
    earlier = {call.call_id for call in read("\n".join(["time,input_tokens", *rows[:60]]))}
    later = {call.call_id for call in read("\n".join(["time,input_tokens", *reversed(rows)]))}
    assert (len(earlier), len(later), earlier < later) == (60, 100, True)
