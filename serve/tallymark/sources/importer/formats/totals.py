"""Rows of an agent's log that add other rows up: running totals, and the summary that ends a run."""

from collections import Counter, defaultdict

from tallymark.sources.importer.job import AmbiguousError, Fields, NoRecordError
from tallymark.storage.records.identity import family
from tallymark.usage.counts import INPUT, OUTPUT, READ, WRITE, count_fields
from tallymark.usage.units import TOKEN_FIELDS


def tokens(fields: Fields) -> Counter[str]:
    return Counter({unit: fields[unit] for unit in TOKEN_FIELDS if fields.get(unit)})


class Totals:
    """What the rows of one session have said so far."""

    def __init__(self) -> None:
        self.model: str | None = None
        self.time: object = None
        # The reply of the latest `message_start`.
        self.opening: Fields = {}
        self._running: Counter[str] = Counter()
        # Since the last summary: each reply's model and counts. A later line of a reply takes its place.
        self._replies: dict[object, tuple[str | None, Counter[str]]] = {}
        self._summary: dict[str, Counter[str]] = {}

    def step(self, total: Fields) -> Fields:
        """What a running total adds. One that falls has started again."""
        before, self._running = self._running, tokens(total)
        if before == self._running:
            raise NoRecordError("they repeat a running total")
        return _counts(self._running - before) if before <= self._running else total

    def add(self, reply: Fields, model: str | None, time: object) -> None:
        self.model, self.time = model or self.model, time
        self._replies[reply.get("call_id") or len(self._replies)] = self.model, tokens(reply)

    def rest(self, own: Fields, by_model: dict[str, Fields], *, is_sure: bool) -> list[Fields] | None:
        """What a summary has beyond its replies, whose output counts a stream gives too early. None if it is a call."""
        counted: dict[str, Counter[str]] = defaultdict(Counter)
        for model, counts in self._replies.values():
            counted[family((model if by_model else self.model) or "")] += counts
        totals = {name: tokens(each) for name, each in by_model.items()} or {self.model or "": tokens(own)}
        prompts = [sum(each[INPUT] for each in some.values()) for some in (counted, totals, self._summary)]
        if not (counted or by_model) or (prompts[1] < prompts[0] and not is_sure):
            return None
        # The totals by model run on from one summary to the next, while the summary's own are those of its turn.
        earlier = self._summary if by_model and prompts[1] - prompts[2] >= own.get(INPUT, 0) else {}
        self._replies, self._summary = {}, totals
        turn = {model: total - earlier.get(model, Counter()) for model, total in totals.items()}
        prompt_of = {family(model): total[INPUT] for model, total in turn.items()}
        if by_model and any(prompt_of.get(model, 0) != counts[INPUT] for model, counts in counted.items()):
            cause = "this summary's totals are not those of the replies above it, as in a resumed session"
            raise AmbiguousError(f"{cause}: give --ignore modelUsage to count only its own turn")
        return [
            _counts(rest) | {"model": model, "is_aggregate": True, "requests": 0 if family(model) in counted else None}
            for model, total in turn.items()
            if (rest := total - counted.get(family(model), Counter()))
        ]


def _counts(counts: Counter[str]) -> Fields:
    return count_fields({**counts, INPUT: max(counts[INPUT], counts[READ] + counts[WRITE]), OUTPUT: counts[OUTPUT]})
