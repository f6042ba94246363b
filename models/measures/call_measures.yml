version: 2

models:
  - name: call_measures
    description: A row per model call. Spend is `sum(cost_usd)`.
    config:
      meta:
        time: called_at
        keys: [
          purpose, model, provider, price_entry, price_source,
          has_session, is_shadow, is_unpriced, is_partly_priced, is_scored, is_suspect, is_failed,
        ]
        dimensions: [input_hash]
        keeps_records: true
    columns:
      - {name: has_session, description: Whether it has a session id.}
      - {name: is_suspect, description: "Whether its reported cost is far from what its prices give."}
      - {name: is_unpriced, description: Whether it has no cost.}
      - {name: is_scored, description: Whether it has a quality score.}
      - {name: is_failed, description: Whether it has an error.}
      - name: records
        data_type: integer
        description: 1, however many requests it stands for.
      - name: calls
        data_type: bigint
        description: The requests that it stands for. 1, unless it is a row of an export.
      - name: cost_usd
        data_type: numeric
        description: Its cost. Null if it is unpriced, or a request that was refused.
      - name: squared_cost
        data_type: numeric
        description: Its cost squared, for telling a change in spend from chance.
      - name: priced_calls
        data_type: bigint
        description: Its requests, if it has a cost.
      - name: unpriced_calls
        data_type: bigint
        description: Its requests, if it has no cost.
      - name: partly_priced_calls
        data_type: bigint
        description: Its requests, if some of its usage has no price.
      - name: reported_calls
        data_type: bigint
        description: Its requests, if it came with its own cost.
      - name: errors
        data_type: bigint
        description: Its requests, if it failed.
      - name: suspect_calls
        data_type: integer
        description: 1 if its own cost is far from what the price table gives.
      - name: cost_gap_usd
        data_type: numeric
        description: How far its own cost, if it has one, is from that.
        config: {meta: {aggregate: none}}
      - name: input_tokens
        data_type: bigint
        description: Prompt tokens, cached ones among them.
      - name: output_tokens
        data_type: bigint
        description: Output tokens, reasoning among them.
      - name: cache_read_tokens
        data_type: bigint
        description: Prompt tokens read from a cache.
      - name: cache_write_tokens
        data_type: bigint
        description: Prompt tokens written to a cache.
      - name: input_calls
        data_type: bigint
        description: Its requests, if it has a count of input tokens.
      - name: output_calls
        data_type: bigint
        description: Its requests, if it has a count of output tokens.
      - name: scored_calls
        data_type: bigint
        description: Its requests, if it has a quality score.
      - name: quality_score
        data_type: numeric
        description: Its quality score, once for each request.
      - name: scored_unpriced_calls
        data_type: bigint
        description: Its requests, if it has a quality score and no cost.
      - name: scored_partly_priced_calls
        data_type: bigint
        description: Its requests, if it has a quality score and is partly priced.
      - name: scored_cost_usd
        data_type: numeric
        description: Its cost, if it has a quality score.
      - name: latency_ms
        data_type: numeric
        description: How long it took.
        config: {meta: {aggregate: none}}
      - name: last_at
        data_type: timestamptz
        description: When it was made.
        config: {meta: {aggregate: latest}}
      - name: suspect_id
        data_type: text
        description: Its id, if it is suspect.
        config: {meta: {aggregate: none}}
      - name: session_id
        data_type: text
        description: Its session's id.
        config: {meta: {aggregate: none}}
