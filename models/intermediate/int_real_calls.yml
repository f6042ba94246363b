models:
  - name: int_real_calls
    description: >
      Model calls, less the OpenTelemetry spans that only repeat another span's usage. `span_facts` is null
      unless another span bears on this one. It then holds `same_usage_below` (a descendant is the same call),
      `same_usage_beside` (another span, in any trace, is), `usage_above` (this span has no counts, and the request
      above it gives them), `totals_below` (the descendants' tokens, added up in each way that frameworks do),
      `output_below` (a descendant has output tokens) and `is_model_request` (false for an agent, chain or tool).
      `may_include_below` marks a request that counts, though it may be the sum of calls of which some are missing.
      A request that failed or gave no usage is a call.

unit_tests:
  - name: spans_that_repeat_usage_are_not_calls
    model: int_real_calls
    given:
      - input: ref('tallymark', 'stg_model_calls')
        format: sql
        rows: |
          select call_id, input_tokens, output_tokens, span_facts::jsonb
          from (values
              ('plain', 100, 10, null),
              ('no counts', null, null, null),
              ('repeats one', 100, 10, '{"same_usage_below": true, "totals_below": []}'),
              ('traced twice', 100, 10, '{"same_usage_beside": true, "totals_below": []}'),
              ('counted above', null, null, '{"usage_above": true, "totals_below": []}'),
              ('adds up', 300, 30, '{"totals_below": [{"input": 1, "output": 1}, {"input": 300, "output": 30}]}'),
              ('adds up embeddings', 30, null, '{"totals_below": [{"input": 30, "output": 0}]}'),
              ('above other calls', 300, 30,
                  '{"is_model_request": true, "output_below": true,
                    "totals_below": [{"input": 300, "output": 1}, {"input": 30, "output": 30}]}'),
              ('agent, calls missing', 300, 30,
                  '{"is_model_request": false, "output_below": true, "totals_below": [{"input": 1, "output": 1}]}'),
              ('agent above an embedding', 300, 30,
                  '{"is_model_request": false, "output_below": false, "totals_below": [{"input": 6, "output": 0}]}'),
              ('no counts, calls below', null, null, '{"totals_below": [{"input": 1, "output": 1}]}')
          ) as calls (call_id, input_tokens, output_tokens, span_facts)
    expect:
      rows:
        - {call_id: plain}
        - {call_id: no counts}
        - {call_id: above other calls}
        - {call_id: agent above an embedding}
