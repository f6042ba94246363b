"""Yes and no, pass and fail, and other keywords, as people spell them."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from tallymark.sources.importer.job import AmbiguousError
from tallymark.storage.records.fields import MAX_NAME_LENGTH
from tallymark.storage.records.sessions import KIND_OF_STATUS

BLANKS = frozenset(
    {"", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "#n/a", "na", "<na>", "nan", "nat", "none", "null", "\\n"}
)
# What programs write for no value. Unlike `NA` or `-`, none of these is anyone's id.
NULLS = frozenset({"None", "null", "NULL", "nan", "NaN", "<NA>", "\\N", "undefined"})
_ODD_SPACES = dict.fromkeys([0xA0, 0x2007, 0x2009, 0x202F], " ") | dict.fromkeys([0xAD, 0x200B, 0x2060, 0xFEFF])
_TRUTH = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "1.0", "1,0", "wahr", "vrai", "✓", "✔", "✅"], True),
    **dict.fromkeys(["pass", "passed", "ok", "success", "succeeded", "correct"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0", "0.0", "0,0", "falsch", "faux", "✗", "✘", "❌"], False),
    **dict.fromkeys(["fail", "failed", "failure", "incorrect"], False),
}
_OWN_LABELS = "; say what another word means with --label WORD=pass"
_PASS_AND_FAIL = {"step": ("done", "skipped"), "never": ("ok", "violated")}


@lru_cache(maxsize=256)
def _keyword(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().strip().rstrip(".\ufe0f")
    return re.sub(r"(?<=\w)[\s-]+", "_", plain)


def keyword(value: Any) -> str | None:
    return _keyword(str(value)) or None


def cell_text(value: str) -> str | None:
    """macOS may store an accent as a character of its own, which would split one name in two."""
    return unicodedata.normalize("NFC", value.strip()) or None


def plain_spaces(text: str) -> str:
    """Editors put in no-break and zero-width spaces that nobody sees."""
    return text if text.isascii() else text.translate(_ODD_SPACES)


def error_kind(value: Any) -> str | None:
    """A column of errors may hold flags, messages or a provider's error objects."""
    if isinstance(value, dict):
        kind = " ".join(str(value[key]) for key in ("status_code", "code", "status", "type") if value.get(key))
        value = kind or bool(value)
    word = _keyword(str(value)[:100])
    if word in BLANKS or word in ("false", "no", "0", "0.0", "ok", "success", "[]", "{}"):
        return None
    return "error" if word in _TRUTH else str(value).strip()[:MAX_NAME_LENGTH]


def truth(value: Any) -> bool | None:
    word = _keyword(str(value))
    if word not in _TRUTH and word not in BLANKS:
        raise ValueError(f"expected true or false{_OWN_LABELS}")
    return _TRUTH.get(word)


def check_result(value: Any) -> str | None:
    word = _keyword(str(value))
    if word in _TRUTH:
        return "followed" if _TRUTH[word] else "deviated"
    if word in BLANKS:
        return None
    if word not in ("followed", "partial", "deviated", "not_measurable"):
        # Were such rows just bad, skipping them would keep the 1s of a scale from 1 to 5, as passes.
        if re.fullmatch(r"-?\d*[.,]?\d+_?(%|/\d+)?", word):
            raise AmbiguousError("this is a score, not a pass or a fail: give its range, as in --score-range 1..5")
        raise ValueError(f"expected pass, fail, followed, partial, deviated or not_measurable{_OWN_LABELS}")
    return word


def is_fail(text: str) -> bool:
    return _TRUTH.get(_keyword(text)) is False


@lru_cache(maxsize=256)
def rule_status(word: str, kind: str | None) -> str:
    """Pass and fail mean what they do for the rule's kind, which is a step unless it is given."""
    if word in ("n/a", "na"):
        return "not_applicable"
    if word in _TRUTH and kind == "warning":
        raise ValueError("a warning sign is present, unheeded or absent")
    if word in _TRUTH and (kind or word != "ok"):
        passed, failed = _PASS_AND_FAIL.get(kind or "step", _PASS_AND_FAIL["step"])
        return passed if _TRUTH[word] else failed
    if word not in KIND_OF_STATUS:
        raise ValueError(f"expected pass, fail or one of {', '.join(KIND_OF_STATUS)}{_OWN_LABELS}")
    return word
