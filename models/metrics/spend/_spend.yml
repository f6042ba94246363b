version: 2

models:
  - name: spend_metrics
    description: A row per period and part of a breakdown, with every metric of calls. A line added here is in `usage/breakdown`.
    config: {meta: {includes: spend_columns}}
    columns:
      - {name: cache_read_tokens, data_type: bigint}
      - {name: cache_write_tokens, data_type: bigint}
      - {name: cache_hit_pct, data_type: bigint, description: "Cache reads, in percent of input tokens."}
      - {name: errors, data_type: bigint}
      - {name: error_pct, data_type: bigint}
      - {name: latency_p50_ms, data_type: float8, description: "By nearest rank, to two significant digits."}
      - {name: latency_p95_ms, data_type: float8, description: "By nearest rank, to two significant digits."}
  - name: spend_changes
    description: A row per part of a breakdown, with the change in its cost since the prior window.
  - name: latency_percentiles
    description: A row per period and part of a breakdown that has a call with a latency.
  - name: usage_sums
    description: The window's call measures, in a row per purpose, model and price.
  - name: spend_total
    description: One row, with the window's spend, the parts of it in sessions and in shadow calls, and its sessions.
  - name: spend_by_purpose
    description: A row per purpose.
  - name: spend_by_model
    description: A row per model, with the price entry of its newest call.
  - name: spend_by_day
    description: A row per day of the window, empty ones too.
  - name: suspect_calls
    description: The calls whose own cost is furthest from what the price table gives.
  - name: purpose_costs
    description: A row per purpose, shadow calls left out. For the cost insights.
  - name: quality_cost_mismatches
    description: A row per purpose whose scored calls cost more than the average call and score low.
    columns:
      - {name: task_type, data_type: text}
      - {name: avg_cost, data_type: numeric}
      - {name: unpriced_calls, data_type: bigint}
      - {name: partly_priced_calls, data_type: bigint}
      - {name: avg_quality_score, data_type: numeric}
      - {name: call_count, data_type: bigint}
      - {name: place, data_type: bigint}
  - name: system_prompt_groups
    description: A row for each of the dearest repeated system prompts, with its weekly cost.
    columns:
      - {name: hash, data_type: text}
      - {name: call_count, data_type: bigint}
      - {name: avg_tokens_in, data_type: bigint}
      - {name: estimated_weekly_cost, data_type: numeric}
      - {name: unpriced_calls, data_type: bigint}
      - {name: partly_priced_calls, data_type: bigint}
      - {name: sample_invocation_id, data_type: text}
      - {name: place, data_type: bigint}
  - name: token_bloat_outliers
    description: A row for each of the dearest calls that are far above their purpose's median size.
    columns:
      - {name: invocation_id, data_type: text}
      - {name: task_type, data_type: text}
      - {name: tokens_in, data_type: bigint}
      - {name: median_for_type, data_type: bigint}
      - {name: ratio, data_type: numeric}
      - {name: unpriced_calls, data_type: bigint}
      - {name: partly_priced_calls, data_type: bigint}
      - {name: cost_usd, data_type: numeric}
      - {name: place, data_type: bigint}
