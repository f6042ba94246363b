"""What a page shows is all in its query string. Ids go there too, since a browser rewrites some paths.

The visitor's own window and filters go along to every page. What a count's link adds to them is written
`only.NAME`, and stays on that one list.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Any, Literal, Self
from urllib.parse import quote

from starlette.datastructures import QueryParams

from tallymark.errors import InvalidError

Row = dict[str, Any]
Value = str | int | tuple[str | int, ...] | None
Query = dict[str, Any]

DEFAULT_WINDOW = "30d"
SPAN = ("window", "start", "end", "tz")
SESSION_FILTERS = ("agent", "release", "channel", "test")
CALL_FILTERS = ("purpose", "model", "provider")
FILTERS = (*SESSION_FILTERS, "procedure", *CALL_FILTERS)
ATTRIBUTE = "attr."
ONLY = "only."
QUEUE_PLACE = ("offset", "skipped")
# Where in a table or a queue the visitor is.
PLACE = ("page", "of", "sort", *QUEUE_PLACE)
# They are made for one A/B test, and mean nothing in another.
TEST_CHOICES = ("v", "split", "pool")
WAYS_BACK = {
    "/sessions": "Sessions",
    "/calls": "Model calls",
    "/releases": "Releases",
    "/review": "Review",
    "/audit": "Audit",
}

_LOCAL_PAGE = re.compile(r"/[a-z]*(\?[!-~]*)?")


@lru_cache(maxsize=4096)
def _pairs(name: str, value: Value) -> str:
    values = value if isinstance(value, tuple) else (value,)
    return "&".join(f"{quote(name, safe='')}={quote(str(each), safe=':')}" for each in values)


def query_string(query: Query) -> str:
    return "&".join([_pairs(name, value) for name, value in query.items() if value not in (None, ())])


def now() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"


def local_page(url: str | None, default: str = "/") -> str:
    """An address that came with a request is followed only if it is one of these pages."""
    return url if url and _LOCAL_PAGE.fullmatch(url) else default


def finding_anchor(rule: Row) -> str:
    """Names a rule's row on the page of a session."""
    return f"{rule['procedure_id']}/{rule['lineage_id']}"


def is_filter(name: str) -> bool:
    return name in FILTERS or name.startswith(ATTRIBUTE)


@dataclass(frozen=True)
class Address:
    path: str
    query: dict[str, tuple[str, ...]]
    # The instant that stands for now. A count's link carries it, so the list is of the very window counted.
    at: str

    @classmethod
    def of(cls, path: str, query: str) -> Self:
        """A form sends its blank fields too; they mean no choice."""
        sent = QueryParams(query)
        chosen = {name: values for name in sent if (values := tuple(filter(None, sent.getlist(name))))}
        return cls(path, chosen, sent.get("at") or now())

    def __str__(self) -> str:
        return f"{self.path}?{query_string(self.query)}"

    def one(self, name: str) -> str | None:
        return self.query.get(name, (None,))[0]

    def pick(self, *names: str) -> Query:
        return {name: self.query[name] for name in names if name in self.query}

    def required(self, name: str) -> str:
        if value := self.one(name):
            return value
        raise InvalidError(f"{name}: this page needs it in its address")

    def under(self, prefix: str) -> dict[str, tuple[str, ...]]:
        return {name.removeprefix(prefix): values for name, values in self.query.items() if name.startswith(prefix)}

    @property
    def about(self) -> Literal["session", "call"]:
        return (
            "call"
            if self.path in ("/spend", "/costs", "/calls", "/call") or self.one("about") == "spend"
            else "session"
        )

    def takes(self, name: str) -> bool:
        """Whether a filter applies to this page."""
        if name == "procedure":
            return self.about == "session" and self.path not in ("/procedure", "/rule")
        return self.about == "call" or name not in CALL_FILTERS

    @cached_property
    def chosen(self) -> dict[str, tuple[str, ...]]:
        """The window and the filters in force here."""
        own = {name: values for name, values in self.query.items() if name not in self.query.get("without", ())}
        return {
            name: values
            for name, values in (own | self.under(ONLY)).items()
            if name in SPAN or (is_filter(name) and self.takes(name))
        }

    @property
    def scope(self) -> Query:
        """The same, as the API takes them."""
        # The API counts months back from `end`, but a visitor's last day lies in the month that they mean.
        is_that_month = "end" in self.chosen and self.chosen.get("window") == ("last_month",)
        scope = {"window": DEFAULT_WINDOW, "end": self.at, **self.chosen}
        return scope | {"window": "this_month"} if is_that_month else scope

    def field(self, name: str) -> str:
        """The name under which the form of filters sends one, so that what a count added stays on its list."""
        return ONLY + name if ONLY + name in self.query or name in self.query.get("without", ()) else name

    @cached_property
    def carried(self) -> Query:
        return {name: each for name, each in self.query.items() if name in ("workspace", *SPAN) or is_filter(name)}

    def to(self, path: str, /, **changes: Value) -> str:
        """Another page, with the visitor's workspace, window and filters."""
        return f"{path}?{query_string(self.carried | changes)}"

    def but(self, /, **changes: Value) -> str:
        """This page, from its first row, with some choices changed."""
        dropped = [*PLACE, *(ONLY + name for name in changes), *(TEST_CHOICES if "test" in changes else ())]
        return f"{self.path}?{query_string({**self.query, **dict.fromkeys(dropped), **changes})}"

    def page(self, table: str) -> int:
        asked = self.one("page") or ""
        return max(int(asked[:9]), 1) if self.one("of") == table and asked.isdecimal() else 1

    def order(self, table: str) -> str | None:
        return self.one("sort") if self.one("of") == table else None

    def turned(self, table: str, page: int, order: str | None) -> str:
        """Another page of a table. It keeps to this instant, so that new records do not shift the rows."""
        return self.but(**self.pick(*QUEUE_PLACE), of=table, page=page, sort=order, at=self.at)

    def behind(self, /, **search: Value) -> str:
        """The list of what a count on this page counted."""
        return self.listed(f"/{self.about}s", **search, at=self.at)

    def listed(self, path: str, /, **search: Value) -> str:
        """A filter that is None in the search is one that the count ignores."""
        ignored = tuple(name for name, value in search.items() if value is None and name in self.carried)
        marked = {ONLY + name if name in SPAN or is_filter(name) else name: value for name, value in search.items()}
        return self.to(path, **marked, without=ignored)

    def detail(self, path: str, record_id: str | None, **more: Value) -> str:
        """The page of one session or call, which leads back to the list or queue that the visitor came from."""
        return self.to(path, back=str(self) if self.path in WAYS_BACK else self.one("back"), **more, id=record_id)

    def back(self, its_list: str) -> tuple[str, str]:
        """That list or queue, and its name."""
        url = local_page(self.one("back"), self.to(its_list))
        return url, WAYS_BACK.get(url.partition("?")[0], "Back")

    def finding(self, session_id: str | None, rule: Row) -> str:
        return f"{self.detail('/session', session_id)}#{quote(finding_anchor(rule))}"

    def procedure(self, row: Row) -> str:
        return self.to("/procedure", id=row["procedure_id"])

    def rule(self, row: Row) -> str:
        return self.to("/rule", **{"in": row["procedure_id"]}, id=row.get("rule_id"))
