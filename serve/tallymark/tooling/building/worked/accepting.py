"""Accepting a meant change: the worked rows and answers are written anew from the project as it is."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from psycopg import sql

from tallymark.errors import ConflictError, InvalidError
from tallymark.storage.store.connect import Connection, connect
from tallymark.tooling.building.build import trial_build
from tallymark.tooling.building.worked import RECORDS, ROWS
from tallymark.tooling.building.worked.answers import AnswersFile, answer_files, decode, encode
from tallymark.tooling.building.worked.needs import lacking
from tallymark.tooling.building.worked.rows import seed_of

_ANSWERS = """
    select status, answer::text, array(
        select {schema}.json_differences('', %(file)s::jsonb -> 'questions' -> place - 1 -> 'answer', answer::jsonb)
    )
    from {schema}.answer_worked_questions((select statement from {model}), %(file)s::jsonb)
    where reading = 'the views'
    order by place
"""


def accept(url: str, project: Path) -> list[str]:
    """Returns a line for each value that changed."""
    if not (project / RECORDS).is_file():
        raise InvalidError(f"{project} has no {RECORDS}: only a copy of the dbt project has worked answers to change")
    files = answer_files(project)
    with connect(url) as connection:
        (project / ROWS).write_text(seed_of(connection, project), "utf-8")
        # Plain dbt runs these tests too, and has none of the metrics that measures declare.
        with trial_build(url, project, add_metrics=False) as build:
            changes = [line for name, file in files.items() for line in renew(connection, build.schema, name, file)]
    for file in files.values():
        file.write()
    return changes


def renew(connection: Connection, schema: str, model: str, file: AnswersFile) -> Iterator[str]:
    if connection.execute("select to_regclass(%s)", [sql.Identifier(schema, model).as_string()]).fetchone() == (None,):
        raise ConflictError(f"{file.path} tests the model {model}, which the project lacks")
    query = sql.SQL(_ANSWERS).format(schema=sql.Identifier(schema), model=sql.Identifier(schema, f"{model}__sql"))
    rows, before = connection.execute(query, {"file": encode(file.contents)}).fetchall(), file.answers
    for question, (status, text, differences) in zip(file.contents["questions"], rows, strict=True):
        is_new, expected = "answer" not in question, question.pop("answer", None) or {}
        answer: dict[str, Any] = decode(text) or {}
        question.pop("status", None)
        question |= {} if status == 200 else {"status": status}
        kept = {name: value for name, value in answer.items() if status != 200 or name in question.get("only", answer)}
        # A new order of the fields is no change.
        question["answer"] = expected if kept == expected else kept
        added = [f"{path} is new" for path in lacking([question["answer"]], [expected])]
        yield from (f"{model}, {question['name']}: {line}" for line in (["new"] if is_new else differences + added))
    if gone := list(lacking(before, file.answers)):
        raise ConflictError(
            f"{model} no longer has {', '.join(gone)}, and no answer was changed."
            f" If nothing needs such a field, first take it out of {file.path}"
        )
