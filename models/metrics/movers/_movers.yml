version: 2

models:
  - name: quality_evidence
    description: >-
      A row per value of each dimension and few-valued attribute, with its checks and the whole's in both windows, and the
      squared z scores of a change in its own rate and of a change in the mix.
  - name: quality_movers
    description: The parts whose pass rate moved differently from the rest's, the best explanation first.
    columns:
      - {name: by, data_type: text}
      - {name: measurable_checks, data_type: bigint}
      - {name: pass_rate, data_type: bigint}
      - {name: contribution_points, data_type: numeric}
  - name: spend_evidence
    description: >-
      A row per value of each dimension and few-valued attribute, with its calls and the whole's in both windows, the
      squared z scores of its price and its share, and the money that it explains.
  - name: spend_movers
    description: The parts whose spend moved differently from the rest's, the best explanation first.
    columns:
      - {name: by, data_type: text}
      - {name: calls, data_type: bigint}
      - {name: cost_usd, data_type: numeric}
      - {name: tokens_per_call, data_type: bigint}
      - {name: unpriced_calls, data_type: bigint}
      - {name: partly_priced_calls, data_type: bigint}
      - {name: cache_hit_pct, data_type: bigint}
      - {name: change_usd, data_type: numeric}
  - name: spend_change
    description: One row, with the change in cost as three parts that add up to it.
    columns:
      - {name: cost_usd, data_type: numeric}
      - {name: prior_cost_usd, data_type: numeric}
      - {name: unpriced_calls, data_type: bigint, description: "Their cost is unknown, and in no part."}
      - {name: partly_priced_calls, data_type: bigint}
      - {name: prior_unpriced_calls, data_type: bigint}
      - {name: prior_partly_priced_calls, data_type: bigint}
      - {name: change_usd, data_type: numeric}
      - {name: volume_usd, data_type: numeric, description: More calls.}
      - {name: size_usd, data_type: numeric, description: More tokens a call.}
      - {name: rate_usd, data_type: numeric, description: "Dearer tokens: other models, or a lost cache."}
