version: 2

models:
  - name: suspect_call_measures
    description: A row per call whose own cost is many times what the price table gives.
    config:
      meta: {time: called_at, keys: [call_id, purpose, model, provider], spans: [1440, 30]}
    columns:
      - name: made_at
        data_type: timestamptz
        description: When it was made.
        config: {meta: {aggregate: max}}
      - name: input_tokens
        data_type: bigint
        description: Its input tokens.
        config: {meta: {aggregate: max}}
      - name: output_tokens
        data_type: bigint
        description: Its output tokens.
        config: {meta: {aggregate: max}}
      - name: cost_usd
        data_type: numeric
        description: The cost that it came with.
        config: {meta: {aggregate: max}}
      - name: table_cost_usd
        data_type: numeric
        description: Its cost by the price table.
        config: {meta: {aggregate: max}}
