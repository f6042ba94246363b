version: 2

models:
  - name: overlapping_sums
    description: One row, the number of a window's sums, and spans that may be sums, that may include single calls which are stored too.

unit_tests:
  - name: only_the_windows_sums_with_calls_beside_them_overlap
    model: overlapping_sums
    overrides:
      vars: {params: {workspace: w, model: m}}
    given:
      - input: ref('tallymark', 'request')
        format: sql
        rows: select timestamptz '2026-03-02Z' as first_at, timestamptz '2026-03-04Z' as last_at
      - input: ref('tallymark', 'int_real_calls')
        format: sql
        rows: |
          select *, '' as purpose, '' as provider from (values
              ('w', 'm', timestamptz '2026-03-02Z', true, null),
              ('w', 'm', '2026-03-03Z', true, null),
              ('w', 'm', '2026-03-03Z', null, '{"output_below": true}'::jsonb),
              ('w', 'm', '2026-03-03Z', null, '{"may_include_below": true}'),
              ('w', 'm', '2026-03-01 12:00Z', true, null),
              ('w', 'm', '2026-03-05Z', true, null),
              ('w', 'other', '2026-03-03Z', true, null),
              ('other', 'm', '2026-03-03Z', true, null)
          ) as sums (workspace, model, called_at, has_calls_beside, span_facts)
    expect:
      rows:
        - {overlapping_sums: 3}
