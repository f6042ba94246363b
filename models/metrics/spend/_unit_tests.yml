version: 2

unit_tests:
  - name: a_percentile_is_the_latency_at_its_nearest_rank
    model: latency_percentiles
    given:
      - input: ref('tallymark', 'latency_counts')
        format: sql
        rows: |
          select 'current' as period, 'all' as part, *
          from (values (10, 9), (20, 1), (30, 8), (40, 1), (50, 1)) as counts (latency_ms, calls)
    expect:
      rows:
        - {latency_p50_ms: 20, latency_p95_ms: 40}
