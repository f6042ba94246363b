version: 2

unit_tests:
  - name: a_percentile_is_the_latency_at_its_nearest_rank
    model: latency_percentiles
    given:
      - input: ref('tallymark', 'latency_counts')
        format: sql
        rows: |
          select 'current' as period, 0 as place, 'all' as part, *
          from (values (10, 9), (20, 1), (30, 8), (40, 1), (50, 1)) as counts (latency_ms, calls)
    expect:
      rows:
        - {latency_p50_ms: 20, latency_p95_ms: 40}

  - name: a_model_names_the_entry_of_its_newest_call
    model: spend_by_model
    given:
      - input: ref('tallymark', 'usage_sums')
        format: sql
        rows: |
          select 'm' as model, 1 as calls, 0 as input_tokens, 0 as output_tokens, 0 as cost_usd, 0 as unpriced_calls,
              0 as partly_priced_calls, 0 as reported_calls, *
          from (values (1, 'a', 'default'), (2, 'b', 'workspace'), (2, 'c', 'env')) as sums (last_at, price_entry, price_source)
    expect:
      format: csv
      rows: |
        price_entry,price_source
        b,workspace
