version: 2

models:
  - name: repricing_measures
    description: A row per call, and per unit of its extra usage, with what an estimate needs to price it on another model.
    config:
      meta:
        time: called_at
        keys: [purpose, model, provider, service_tier, has_session, is_priced, has_price, is_uncounted, lacks_output,
          least_size, extra_units, unit]
    columns:
      - name: calls
        data_type: bigint
        description: The requests that it stands for.
      - name: cost_usd
        data_type: numeric
        description: Its cost. Null if it is unpriced, or a request that was refused.
      - name: partly_priced_calls
        data_type: bigint
        description: Its requests, if it is partly priced.
      - name: quantity
        data_type: numeric
        description: Its count of the row's unit.
      - name: input_tokens
        data_type: bigint
        description: Its input tokens.
      - name: output_tokens
        data_type: bigint
        description: Its output tokens.
      - name: cache_read_tokens
        data_type: bigint
        description: Its cache reads.
      - name: cache_write_tokens
        data_type: bigint
        description: Its cache writes.
