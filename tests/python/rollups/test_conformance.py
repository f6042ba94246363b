import pytest

from support.conformance import Conformance, needs_conformance, run_check

pytestmark = [pytest.mark.slow, needs_conformance]


def test_the_check_passes_with_no_rollup_stored(service):
    run_check(service)


def test_the_check_passes_with_rollups_fresh_and_stale(service):
    conformance = Conformance(service)
    assert conformance.workspace.refresh() > 0
    assert conformance.failures() == 0
    conformance.make_some_days_stale()
    assert conformance.failures() == 0
    assert conformance.workspace.refresh() > 0
