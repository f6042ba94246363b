version: 2

models:
  - name: call_size_measures
    description: >-
      A row per call, but for shadow calls, for the cost insights that name single calls. The counts by size say which
      few rows to read for a median, and for the calls far above it.
    config:
      meta:
        time: called_at
        keys: [purpose, size, is_unpriced, is_partly_priced]
        dimensions: [model, provider, input_hash]
        keeps_records: true
    columns:
      - {name: size, description: "Its input tokens to two significant digits. Null with no count, or for a row of an export."}
      - {name: is_unpriced, description: Whether it has no cost.}
      - {name: is_partly_priced, description: Whether its cost leaves something out.}
      - name: calls
        data_type: smallint
        description: Always 1.
      - name: input_tokens
        data_type: bigint
        description: Its input tokens.
        config: {meta: {aggregate: none}}
      - name: cost_usd
        data_type: numeric
        description: Its cost. Null if it is unpriced, or a request that was refused.
        config: {meta: {aggregate: none}}
      - name: call_id
        data_type: text
        description: Its id.
        config: {meta: {aggregate: min}}
