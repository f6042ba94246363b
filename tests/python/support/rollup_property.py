"""Rollups never change an answer: a workspace that is refreshed answers as a twin that never is."""

from concurrent.futures import ThreadPoolExecutor

from support.history import KINDS, PROCEDURES, RULES, History, apply
from support.records import check, on, rule, session
from support.shapes import CheckedWorkspace
from tallymark.storage.live import require_live_build
from tallymark.storage.refreshing.refresh import refresh_stretches
from tallymark.storage.store.connect import connect


def questions(history):
    """A request to every endpoint that can read a rollup, each with a window and filters of its own."""
    pick = history.pick
    procedure = f"insights/procedures/{pick(PROCEDURES)}"
    search = pick(
        [
            {"outcome": "deviated"}, {"status": "unrated"}, {"version": "B"}, {"rule": pick(RULES)},
            {"rule": pick(RULES), "rule_status": "skipped"}, {"failure_mode": "rushed"}, {"suppressed": "true"},
        ]
    )  # fmt: skip
    quality = [
        ("insights/overview", {}), (procedure, {}), (f"{procedure}/rules/{pick(RULES)}", {}),
        ("insights/releases/compare", {}), ("insights/versions", {}), ("insights/report", {}), ("sessions", search),
    ]  # fmt: skip
    calls = pick([{"purpose": "route"}, {"model": "n"}, {"input_hash": "h3"}])
    spend = [("usage", {}), ("insights/costs", {}), ("ai/estimate", {}), ("model-calls", calls)]
    parts = [
        "agent",
        "release",
        "version",
        "attr.language",
        "attr.tier",
        "attr.customer",
        "attr.rare-9",
        "day",
        "week",
        "month",
    ]
    quality.append(
        ("insights/breakdown", {"by": history.random.sample([*parts, "procedure"], pick([1, 1, 2])), "limit": 2})
    )
    spend.append(("usage/breakdown", {"by": history.random.sample([*parts, "model"], pick([1, 1, 2])), "limit": 2}))
    attributes = [{}, {}, {}, {"attr.language": ["de", "fr"]}, {"attr.tier": "gold"}, {"attr.customer": [*range(20)]}]
    attributes += [{"attr.rare-8": 1}, {"attr.language": "de", "attr.tier": "gold"}]
    asked = [(path, own | pick([{}, history.filters()])) for path, own in quality]
    asked += [(path, own | pick([{}, {}, {"agent": "ada"}, {"purpose": "route"}])) for path, own in spend]
    asked.append(("insights/movers", {}))
    zones = [{}, {}, {"tz": "Asia/Kathmandu"}, {"tz": "America/New_York"}]
    return [(path, own | pick(attributes) | pick(zones) | history.window()) for path, own in asked]


def comparable(workspace, path, parameters):
    answer = workspace.get(path, **parameters)
    for review in (*answer.get("verdicts", ()), *answer.get("overrides", ())):
        del review["received_at"]
    return answer


class Twins:
    """Both get the same writes, under the same ids. Only `rolled` is ever refreshed."""

    def __init__(self, service, seed, sessions=240):
        self.service, self.history = service, History(seed, sessions, days=16)
        self.rolled, self.pure = CheckedWorkspace(service), CheckedWorkspace(service)
        # The clocks change in the second, and the third is half an hour off.
        self.write("settings", {"timezone": ["UTC", "America/New_York", "Asia/Kolkata"][seed % 3]})
        for write in self.history.opening():
            self.write(*write)
        if seed % 2:
            # More customers than are counted in bitmaps, and more attributes than a stretch keeps.
            fields = {"started_at": on(4), "checks": [check(rule("done", "s2"), procedure_id="refund")]}
            crowd = [session(f"crowd-{n}", attributes={"customer": n, f"rare-{n % 70}": n % 3}) for n in range(300)]
            self.write("sessions", [each | fields for each in crowd])

    def write(self, kind, records):
        for workspace in (self.rolled, self.pure):
            apply(workspace, kind, records)

    def differences(self, asked=None):
        return [
            question
            for question in asked or questions(self.history)
            if comparable(self.rolled, *question) != comparable(self.pure, *question)
        ]

    def _stretches(self, connection):
        """Short ones, so that a window holds some whole and cuts others."""
        most_records = self.history.pick([32, 128, 160_000])
        return refresh_stretches(connection, require_live_build(connection), self.rolled.name, most_records)

    def refresh(self):
        with connect(self.service.database_url) as connection:
            list(self._stretches(connection))

    def refresh_some(self):
        with connect(self.service.database_url) as connection:
            next(self._stretches(connection), None)

    def refresh_around(self, kind, records):
        """The write commits once some stretches are stored, and before the others are."""
        with connect(self.service.database_url) as connection:
            stretches = self._stretches(connection)
            next(stretches, None)
            self.write(kind, records)
            list(stretches)

    def refresh_during(self, kind, records):
        """The write races a refresh."""
        with ThreadPoolExecutor(1) as pool:
            refreshed = pool.submit(self.rolled.refresh)
            self.write(kind, records)
            refreshed.result()


def check_rollups(service, seed, rounds=1):
    """Each round makes one write of each kind on fresh rollups, and then mixes writes with unfinished refreshes."""
    twins = Twins(service, seed)
    history = twins.history
    for _ in range(rounds):
        for kind in history.random.sample(KINDS, len(KINDS)):
            twins.refresh()
            twins.write(*history.write(kind))
            assert (odd := twins.differences()) == [], f"seed {seed}, after {kind}: {odd}"
        for refresh in (twins.refresh_around, twins.refresh_during):
            for kind in KINDS:
                twins.write(*history.write(kind))
            refresh(*history.write(history.pick(["sessions", "model-calls", "verdicts", "prices"]), 6))
            assert twins.differences() == [], f"seed {seed}, after {refresh.__name__}"
        twins.refresh_some()
        assert twins.differences() == [], f"seed {seed}, after a partial refresh"
    twins.rolled.refresh()
    assert twins.rolled.refresh() == 0
    assert twins.differences() == [], f"seed {seed}, after a full refresh"
