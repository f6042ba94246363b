version: 2

unit_tests:
  - name: a_percentile_is_the_latency_at_its_nearest_rank
    model: latency_percentiles
    given:
      - input: ref('tallymark', 'latency_counts')
        format: sql
        rows: |
          select 'current' as period, -1 as part_number, *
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

  # A priced call costs 100 / 50 on average. `dear` costs 12 / 4, and `plain` 8 / 4, which is no more.
  - name: a_mismatch_is_dear_by_its_priced_calls
    model: quality_cost_mismatches
    overrides:
      vars: {low_quality: 0.5}
    given:
      - input: ref('tallymark', 'purpose_costs')
        format: sql
        rows: |
          select *, 25.0 as cost_usd, 12.5 as priced_calls, 0 as scored_partly_priced_calls
          from (values ('dear', 12.0, 7, 3, 1.0), ('dearer', 7.0, 2, 0, 0.5), ('plain', 8.0, 5, 1, 1.0), ('good', 50.0, 4, 0, 2.0))
              as sums (purpose, scored_cost_usd, scored_calls, scored_unpriced_calls, quality_score)
    expect:
      rows:
        - {task_type: dearer, place: 1}
        - {task_type: dear, place: 2}

  # A scan costs $2 on both models, and only one of them bills tokens too.
  - name: uncounted_tokens_are_repriced_only_if_free
    model: estimate_by_purpose
    given:
      - input: ref('tallymark', 'repricing_sums')
        format: sql
        rows: |
          select *, true as has_session, true as is_priced, true as is_uncounted, true as is_aggregate, 3 as requests,
              1 as cost_usd, 0 as partly_priced_calls, 0 as least_size, '{"scans": 5}'::jsonb as extra_usage,
              null as service_tier, null as error, null::int as input_tokens, null::int as output_tokens,
              0 as cache_read_tokens, 0 as cache_write_tokens
          from unnest(array['by token', 'by scan']) as purpose
      - input: ref('tallymark', 'role_models')
        format: sql
        rows: select role, role as model from unnest(array['by token', 'by scan']) as role
      - input: ref('tallymark', 'chosen_rates')
        format: sql
        rows: |
          select *, '' as service_tier, '' as price_tier, -1 as above, null::int as up_to, false as is_stand_in,
              0 as output, 0 as cache_read, 0 as cache_write, null::int as request_fee, null as minutes, null::jsonb as terms,
              array['scans'] as surcharged_units, '{"scans": 2000000}'::jsonb as surcharges
          from (values ('by token', 1), ('by scan', 0)) as rates (model, input)
      - {input: "ref('tallymark', 'int_price_units')", rows: []}
    expect:
      rows:
        - {purpose: by token, repriced_calls: 0, not_repriced_calls: 3, estimated_cost_usd: "1"}
        - {purpose: by scan, repriced_calls: 3, not_repriced_calls: 0, estimated_cost_usd: "10.000000"}
        - {purpose: null, repriced_calls: 3, not_repriced_calls: 3, estimated_cost_usd: "11.000000"}
