"""Refusing most slips without running dbt.

The project is built once with a comment before every word that can slip. A slip is then a replacement in the views,
functions and statements that have its comment, and the worked answers judge those as they do in `dbt build`.
"""

import json
from collections import Counter
from pathlib import Path

import psycopg

from mutation.slips import SLIPS, Slip
from tallymark.tooling.building.worked.answers import answer_files, encode

_SCHEMA = "tallymark_dev"
_FUNCTIONS = f"select pg_get_functiondef(oid) from pg_proc where pronamespace = '{_SCHEMA}'::regnamespace"


def mark(project: Path, slips: list[Slip]) -> None:
    for slip in sorted(slips, reverse=True):
        text = (project / slip.path).read_text()
        (project / slip.path).write_text(text[: slip.offset] + _mark_of(slip) + text[slip.offset :])


def _mark_of(slip: Slip) -> str:
    return f"/*{slip.path.stem}@{slip.offset}*/"


class Shortcut:
    def __init__(self, connection: psycopg.Connection, marked: Path) -> None:
        """The marked project is built in the connection's database."""
        self.connection, self.refusals = connection, Counter()
        manifest = json.loads((marked / "target/manifest.json").read_text())
        self.children, self.files = manifest["child_map"], answer_files(marked)
        self.views = {
            name: f"create or replace view {_SCHEMA}.{node['alias']} as {node['compiled_code']}"
            for name, node in manifest["nodes"].items()
            if node["config"]["materialized"] == "view"
        }
        self.functions = [text for (text,) in connection.execute(f"{_FUNCTIONS} and prokind = 'f'")]
        self.statements = {
            name: connection.execute(f"table {_SCHEMA}.{name}__sql").fetchone()[0] for name in self.files
        }

    def refusal(self, slip: Slip) -> str:
        """The test that fails; empty if only dbt can tell."""
        old, new = _mark_of(slip) + slip.word, _mark_of(slip) + SLIPS[slip.word]
        reached = [name for name, view in self.views.items() if old in view]
        changed = [text for text in (*self.functions, *self.views.values()) if old in text]
        is_in_function = len(changed) > len(reached)
        for name in reached:
            reached += [child for child in self.children[name] if child not in reached]
        # A file's first question refuses most slips. Its others are asked together, so the workspace is loaded once.
        batches = [
            (name, is_rest)
            for name, statement in self.statements.items()
            if is_in_function or old in statement or f"model.tallymark.{name}" in reached
            for is_rest in (False, True)
        ]
        # First what has refused other slips in this file, and then what is short.
        batches.sort(key=lambda each: (-self.refusals[slip.path, each], each[1], len(self.statements[each[0]])))
        with self.connection.transaction(force_rollback=True):
            try:
                for text in changed:
                    self.connection.execute(text.replace(old, new).encode())
            except psycopg.Error:
                return ""
            for name, is_rest in batches:
                if not self._passes(name, is_rest, self.statements[name].replace(old, new)):
                    self.refusals[slip.path, (name, is_rest)] += 1
                    return f"{name}_answers"
        return ""

    def _passes(self, name: str, is_rest: bool, statement: str) -> bool:
        contents = self.files[name].contents
        if not (questions := contents["questions"][1:] if is_rest else contents["questions"][:1]):
            return True
        asked = encode(contents | {"questions": questions})
        try:
            with self.connection.transaction():
                self.connection.execute(f"select {_SCHEMA}.compare_worked_answers(%s, %s)", [statement, asked])
        except psycopg.Error:
            self.connection.execute("deallocate all")
            return False
        return True
