version: 2

models:
  - name: model_calls
    description: A row per model call, priced at today's knowledge of its day's prices. Wrapper spans are left out.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, call_id], by_day: true}
    columns:
      - name: workspace
        data_type: text
        description: '{{ doc("workspace") }}'
      - name: call_id
        data_type: text
        description: The call's id, as sent.
      - name: day
        data_type: date
        description: '{{ doc("day") }}'
      - name: called_at
        data_type: timestamptz
        description: When the call was made. Windows are on this time.
      - name: model
        data_type: text
        description: The model, as sent.
      - name: provider
        data_type: text
        description: Who served it, as sent.
      - name: service_tier
        data_type: text
        description: Such as batch, flex or priority. Null is standard.
      - name: purpose
        data_type: text
        description: What the call was for.
      - name: session_id
        data_type: text
        description: '{{ doc("session_id") }}'
      - name: input_tokens
        data_type: bigint
        description: Every prompt token, cache reads and writes among them.
      - name: output_tokens
        data_type: bigint
        description: Every output token, reasoning included.
      - name: cache_read_tokens
        data_type: bigint
        description: Input tokens read from the cache.
      - name: cache_write_tokens
        data_type: bigint
        description: Input tokens written to the cache.
      - name: extra_usage
        data_type: jsonb
        description: Further counts by unit, such as input_audio_tokens and web_searches.
      - name: is_aggregate
        data_type: boolean
        description: Whether the row is from a provider's export, and stands for many requests.
      - name: requests
        data_type: bigint
        description: How many requests it stands for, if it says.
      - name: error
        data_type: text
        description: The kind of error, if it failed.
      - name: cost_usd
        data_type: numeric
        description: The reported cost, else the table cost, unrounded. Null if the call is unpriced.
      - name: is_partly_priced
        data_type: boolean
        description: Whether its price entry lacks a rate for some of its usage, its service tier or its provider.
      - name: reported_cost_usd
        data_type: numeric
        description: The cost that came with the call.
      - name: table_cost_usd
        data_type: numeric
        description: What the price table gives for its tokens.
      - name: price_entry
        data_type: text
        description: The name of the price entry that matches the model on its day.
      - name: price_source
        data_type: text
        description: "Where that entry is from: workspace, env or default."
      - name: input_hash
        data_type: text
        description: A hash of the system prompt.
      - name: quality_score
        data_type: numeric
        description: The sender's score, from 0 to 1.
      - name: is_shadow
        data_type: boolean
        description: Whether the call ran beside the real one, unused.
      - name: latency_ms
        data_type: double precision
        description: How long the call took.
      - name: attributes
        data_type: jsonb
        description: Its session's attributes, overlaid by its own.
      - name: trace_id
        data_type: text
        description: Its OpenTelemetry trace, if it came as a span.
      - name: span_id
        data_type: text
        description: Its span.
      - name: parent_span_id
        data_type: text
        description: Its span's parent.
      - name: agent
        data_type: text
        description: '{{ doc("agent") }}'
      - name: release
        data_type: text
        description: '{{ doc("release") }}'
      - name: channel
        data_type: text
        description: '{{ doc("channel") }}'
      - name: test
        data_type: text
        description: '{{ doc("test") }}'
      - name: version_id
        data_type: text
        description: '{{ doc("version_id") }}'
