"""Every one-word slip that could be made in the models and macros."""

import re
from pathlib import Path
from typing import NamedTuple

# The tests themselves, and what runs only on Citus.
LEFT_OUT = ("macros/testing/", "macros/engine/citus.sql")

OPPOSITES = [
    (">", "<"), (">=", "<="), ("=", "<>"), ("+", "-"), ("*", "/"), ("and", "or"), ("is null", "is not null"),
    ("asc", "desc"), ("min(", "max("), ("least(", "greatest("), ("'followed'", "'deviated'"),
    ("'partial'", "'not_measurable'"), ("'skipped'", "'done'"), ("'violated'", "'ok'"), ("'present'", "'absent'"),
    ("'failed'", "'excluded'"), ("'current'", "'prior'"), ("'never'", "'step'"), ("'worse'", "'better'"),
]  # fmt: skip
SLIPS = {word: other for pair in OPPOSITES for word, other in (pair, pair[::-1])}
SLIPS |= {"sum(": "2 * sum(", "count(": "2 * count(", "not ": ""}

_JINJA = re.compile(r"\{#.*?#\}|\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_JINJA_STRING = re.compile(r"\"[^\"]*\"|'[^']*'")
# Comments, other strings, and words that only look like a slip's.
_PASSED_OVER = (
    r"--[^\n]*|'[^'\n]*'|is not|not materialized|not exists \w|create or|(?:select|distinct|,|\))\s+\*(?=,|\s+from|\n)"
)


class Slip(NamedTuple):
    path: Path
    offset: int
    word: str

    def made_in(self, text: str) -> str:
        return text[: self.offset] + SLIPS[self.word] + text[self.offset + len(self.word) :]

    def described(self, text: str) -> str:
        line = text.count("\n", 0, self.offset)
        return f"{self.path}:{line + 1}: {self.word.strip()} -> {self.made_in(text).splitlines()[line].strip()[:150]}"


def every_slip(project: Path) -> list[Slip]:
    words = "|".join(_pattern(word) for word in sorted(SLIPS, key=len, reverse=True))
    paths = sorted(
        path.relative_to(project) for top in ("models", "macros") for path in project.glob(f"{top}/**/*.sql")
    )
    return [
        Slip(path, found.start(), found[0])
        for path in paths
        if not path.as_posix().startswith(LEFT_OUT)
        for found in re.finditer(
            f"(?P<word>'\\w+'|is not null)|{_PASSED_OVER}|(?P<other>{words})", only_sql(project / path)
        )
        if found.lastgroup and found[0] in SLIPS
    ]


def only_sql(path: Path) -> str:
    """The file's text with its Jinja blanked out, but for the pieces of SQL in its strings."""

    def blanked(tag: re.Match[str]) -> str:
        text = ["_"] * len(tag[0])
        for string in () if tag[0].startswith("{#") or "raise_" in tag[0] else _JINJA_STRING.finditer(tag[0]):
            if " " in string[0] and string[0].count("'") % 2 == 0:
                text[string.start() + 1 : string.end() - 1] = string[0][1:-1]
        return "".join(text)

    return _JINJA.sub(blanked, path.read_text())


def _pattern(word: str) -> str:
    if word[0] in "<>=+-*/":
        return rf"(?<=\s){re.escape(word)}(?=\s)"
    return r"\b" + re.escape(word) + (r"\b" if word[-1].isalpha() else "")
