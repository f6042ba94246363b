version: 2

models:
  - name: usage
    description: Calls, tokens and cost, in total and by purpose, model and day.
    config: {meta: {takes: [scope, window, purpose, provider, model]}}
    columns:
      - {name: filters, data_type: echo_window}
      - {name: total, data_type: spend_columns}
      - {name: by_purpose, data_type: "spend_columns[]"}
      - {name: by_purpose.purpose, data_type: text}
      - {name: by_model, data_type: "spend_columns[]"}
      - {name: by_model.model, data_type: text}
      - {name: by_model.price_entry, data_type: text}
      - {name: by_model.price_source, data_type: text}
      - {name: by_model.reported_calls, data_type: bigint}
      - {name: daily, data_type: "spend_columns[]"}
      - {name: daily.day, data_type: date}
      - {name: sessions, data_type: bigint}
      - {name: per_session_usd, data_type: numeric}
      - {name: session_unpriced_calls, data_type: bigint}
      - {name: session_partly_priced_calls, data_type: bigint}
      - {name: shadow_cost_usd, data_type: numeric}
      - {name: shadow_unpriced_calls, data_type: bigint}
      - {name: shadow_partly_priced_calls, data_type: bigint}
      - name: overlapping_sums
        data_type: bigint
        description: Rows that may include calls which are stored too, such as a period's sum or a span above smaller requests. Those may count twice.
      - name: suspect_count
        data_type: bigint
        description: Calls whose own cost is far from what the price table gives.
      - {name: suspect_calls, data_type: "json[]", description: Those with the widest gaps.}
      - {name: suspect_calls.call_id, data_type: text}
      - {name: suspect_calls.called_at, data_type: timestamptz}
      - {name: suspect_calls.model, data_type: text}
      - {name: suspect_calls.purpose, data_type: text}
      - {name: suspect_calls.input_tokens, data_type: bigint}
      - {name: suspect_calls.output_tokens, data_type: bigint}
      - {name: suspect_calls.cost_usd, data_type: numeric}
      - {name: suspect_calls.table_cost_usd, data_type: numeric}
  - name: spend_breakdown
    description: Every spend metric, by one or two dimensions, attributes or times.
    config:
      meta:
        takes: [scope, window, purpose, provider, model, order]
        parameters:
          limit: {type: int, default: 50, min: 1, max: 10000, description: Further rows are summed in `others`. It never cuts times}
          by:
            type: text
            form: dimensions
            required: true
            values: [agent, release, channel, test, version, day, week, month, purpose, model, provider]
            description: A dimension, a time, or `attr.NAME`
          offset: {type: int, min: 0, max: 1000000000, description: "With this or `order`, `limit` cuts a page of all rows, and `others` is null"}
    columns:
      - {name: filters, data_type: echo_window}
      - {name: by, data_type: "text[]"}
      - {name: total, data_type: spend_metrics}
      - {name: total.prior, data_type: spend_metrics}
      - {name: total.change_usd, data_type: numeric}
      - {name: rows, data_type: "spend_metrics[]"}
      - {name: rows.key, data_type: jsonb}
      - {name: rows.prior, data_type: spend_metrics}
      - {name: rows.change_usd, data_type: numeric}
      - {name: others, data_type: spend_metrics}
      - {name: others.prior, data_type: spend_metrics}
      - {name: others.change_usd, data_type: numeric}
      - {name: rows_total, data_type: bigint, description: Null without `order` or `offset`.}
      - {name: next_offset, data_type: integer}
  - name: cost_insights
    description: Four lists of where money may be wasted. Shadow calls are left out.
    config:
      meta:
        takes: [scope, purpose, provider, model]
        parameters:
          days: {type: int, form: days, default: 7, min: 1, max: 90, description: "Back from `end`, if no `start`"}
    columns:
      - {name: filters, data_type: echo_window}
      - {name: top_cost_centers, data_type: "json[]"}
      - {name: top_cost_centers.task_type, data_type: text}
      - {name: top_cost_centers.total_cost, data_type: numeric}
      - {name: top_cost_centers.unpriced_calls, data_type: bigint}
      - {name: top_cost_centers.partly_priced_calls, data_type: bigint}
      - {name: top_cost_centers.call_count, data_type: bigint}
      - {name: top_cost_centers.avg_tokens_in, data_type: bigint}
      - {name: top_cost_centers.avg_tokens_out, data_type: bigint}
      - {name: system_prompt_groups, data_type: "system_prompt_groups[]"}
      - {name: quality_cost_mismatches, data_type: "quality_cost_mismatches[]"}
      - {name: token_bloat_outliers, data_type: "token_bloat_outliers[]"}
  - name: list_calls
    description: Model calls, newest first.
    config:
      meta:
        takes: [scope, window, purpose, provider, model, cursor, offset]
        parameters:
          input_hash: {type: text}
          session_id: {type: text}
          is_shadow: {type: boolean}
          unpriced: {type: boolean}
          partly_priced: {type: boolean}
          scored: {type: boolean, description: Whether it has a quality_score}
          suspect: {type: boolean, description: Whether its own cost is far from the price table's}
          failed: {type: boolean, description: Whether it has an error}
          count: {type: boolean, default: false, description: Give their `total`}
          limit: {type: int, default: 50, min: 1, max: 1000}
          order:
            type: text
            description: A figure to sort by, `-` first for falling. It pages by `offset`
            values: [
              called_at, cost_usd, cost_gap_usd, latency_ms, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens,
              -called_at, -cost_usd, -cost_gap_usd, -latency_ms, -input_tokens, -output_tokens, -cache_read_tokens, -cache_write_tokens,
            ]
    columns:
      - {name: filters, data_type: echo_window}
      - {name: items, data_type: "call_columns[]"}
      - {name: total, data_type: bigint, description: Null without `count`.}
      - {name: next_cursor, data_type: text}
      - {name: next_offset, data_type: integer, description: In place of the cursor where there is an `order`.}
