"""The files of worked answers: JSON inside a dbt test, one file for each served model."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec

from tallymark.errors import InvalidError
from tallymark.tooling.building.worked import FOLDER

_SUFFIX = "_answers.sql"
_CALL_BLOCK = re.compile(r"(.*\{%-? *call .*?%\})(.*)(\{%-? *endcall.*)", re.DOTALL)
_ENCODER = msgspec.json.Encoder(decimal_format="number")
_WIDTH = 120

decode = msgspec.json.Decoder(float_hook=Decimal).decode


@dataclass
class AnswersFile:
    path: Path
    before: str
    contents: dict[str, Any]
    after: str

    @classmethod
    def read(cls, path: Path) -> "AnswersFile":
        if not (parts := _CALL_BLOCK.fullmatch(path.read_text("utf-8-sig"))):
            raise InvalidError(f"{path} has no call block of `worked_answers`")
        try:
            return cls(path, parts[1], decode(parts[2]), parts[3])
        except msgspec.DecodeError as error:
            raise InvalidError(f"{path}: {error}") from None

    def write(self) -> None:
        self.path.write_text(f"{self.before}\n{laid_out(self.contents)}\n{self.after}", "utf-8")

    @property
    def answers(self) -> list[Any]:
        return [question.get("answer") for question in self.contents["questions"]]


def answer_files(project: Path) -> dict[str, AnswersFile]:
    """By the name of the model that each tests."""
    paths = sorted((project / FOLDER).glob(f"*{_SUFFIX}"))
    return {path.name.removesuffix(_SUFFIX): AnswersFile.read(path) for path in paths}


def encode(value: Any) -> str:
    """With Jinja's opening marks escaped, which only a string can hold."""
    text = msgspec.json.format(_ENCODER.encode(value).decode(), indent=0)
    return re.sub(r"\{(?=[{%#])", r"\\u007b", text)


def laid_out(value: Any, indent: str = "", taken: int = 0) -> str:
    """JSON with as many plain values on a line as fit, so that a row of an answer is a line or two."""
    if not isinstance(value, dict | list) or len(indent) + taken + len(encode(value)) < _WIDTH:
        return encode(value)
    inner = indent + " "
    labelled = (
        [(f"{encode(k)}: ", v) for k, v in value.items()] if isinstance(value, dict) else [("", v) for v in value]
    )
    lines: list[str] = []
    for label, item in labelled:
        text = label + laid_out(item, inner, len(label))
        if lines and "\n" not in lines[-1] + text and len(f"{inner}{lines[-1]}, {text}") < _WIDTH:
            lines[-1] += f", {text}"
        else:
            lines.append(text)
    opening, closing = ("{", "}") if isinstance(value, dict) else ("[", "]")
    return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"
