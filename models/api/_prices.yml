version: 2

models:
  - name: estimate
    description: What the window's calls would cost on other models, at today's prices.
    config:
      meta:
        takes: [scope, window, purpose, provider]
        parameters:
          model: {type: text, form: purpose_and_model, description: "purpose:model. Default: the workspace's roles"}
          models:
            type: jsonb
            form: models_by_purpose
            description: The same as a JSON object by purpose, which may hold a colon. `{}` chooses nothing
    columns:
      - {name: filters, data_type: echo_window}
      - {name: sessions, data_type: bigint}
      - {name: calls, data_type: bigint}
      - {name: unpriced_calls, data_type: bigint}
      - {name: partly_priced_calls, data_type: bigint}
      - {name: estimated_unpriced_calls, data_type: bigint}
      - {name: estimated_partly_priced_calls, data_type: bigint}
      - {name: repriced_calls, data_type: bigint}
      - name: not_repriced_calls
        data_type: bigint
        description: Calls that keep their actual cost, as the chosen model has no price, or they have no counts that it prices.
      - name: partly_repriced_calls
        data_type: bigint
        description: Calls that would be only partly priced on the chosen model.
      - {name: actual_usd, data_type: numeric}
      - name: estimated_usd
        data_type: numeric
        description: What cannot be repriced, such as a purpose whose model has no price, keeps its actual cost.
      - name: change_usd
        data_type: numeric
        description: Over the calls that have a cost both before and after.
      - name: newly_priced_usd
        data_type: numeric
        description: The part of the estimate for calls that have no cost today.
      - {name: actual_per_session_usd, data_type: numeric}
      - {name: estimated_per_session_usd, data_type: numeric}
      - {name: by_purpose, data_type: "json[]"}
      - {name: by_purpose.purpose, data_type: text}
      - {name: by_purpose.model, data_type: text}
      - {name: by_purpose.calls, data_type: bigint}
      - {name: by_purpose.unpriced_calls, data_type: bigint}
      - {name: by_purpose.partly_priced_calls, data_type: bigint}
      - {name: by_purpose.estimated_unpriced_calls, data_type: bigint}
      - {name: by_purpose.estimated_partly_priced_calls, data_type: bigint}
      - {name: by_purpose.repriced_calls, data_type: bigint}
      - {name: by_purpose.not_repriced_calls, data_type: bigint}
      - {name: by_purpose.partly_repriced_calls, data_type: bigint}
      - {name: by_purpose.actual_usd, data_type: numeric}
      - {name: by_purpose.estimated_usd, data_type: numeric}
      - {name: by_purpose.change_usd, data_type: numeric}
      - {name: by_purpose.newly_priced_usd, data_type: numeric}
      - {name: by_purpose.actual_per_session_usd, data_type: numeric}
      - {name: by_purpose.estimated_per_session_usd, data_type: numeric}
      - name: unpriced
        data_type: "text[]"
        description: The chosen or called models that have no price.
  - name: model_prices
    description: Today's prices, and the model of each role.
    columns:
      - {name: prices, data_type: "price_columns[]"}
      - {name: prices.model, data_type: text}
      - {name: prices.source, data_type: text}
      - {name: prices.price_entry, data_type: text}
      - {name: prices.effective_from, data_type: date}
      - {name: prices.tiers, data_type: "price_columns[]"}
      - {name: prices.tiers.above, data_type: bigint}
      - {name: prices.service_tiers, data_type: "price_columns[]"}
      - {name: prices.service_tiers.service_tier, data_type: text}
      - {name: prices.service_tiers.model, data_type: text}
      - {name: prices.service_tiers.source, data_type: text}
      - {name: prices.service_tiers.price_entry, data_type: text}
      - {name: prices.service_tiers.effective_from, data_type: date}
      - {name: prices.service_tiers.tiers, data_type: "price_columns[]"}
      - {name: prices.service_tiers.tiers.above, data_type: bigint}
      - {name: roles, data_type: "price_columns[]"}
      - {name: roles.role, data_type: text}
      - {name: roles.model, data_type: text}
      - {name: roles.price_entry, data_type: text}
      - {name: roles.price_source, data_type: text}
  - name: get_call
    description: One call, with the price entry that applies to it and the sum that gives its table cost.
    config: {meta: {includes: call_columns}}
    columns:
      - {name: price, data_type: price_columns}
      - {name: price.model, data_type: text}
      - {name: price.source, data_type: text}
      - {name: price.service_tier, data_type: text}
      - {name: price.effective_from, data_type: date}
      - {name: price.above, data_type: bigint}
      - name: cost_lines
        data_type: "json[]"
        description: What `table_cost_usd` adds up. A count leaves out its parts that have a rate of their own.
      - {name: cost_lines.unit, data_type: text}
      - {name: cost_lines.count, data_type: numeric}
      - {name: cost_lines.rate_usd, data_type: numeric, description: Null where the entry has none.}
      - {name: cost_lines.per, data_type: bigint, description: How many of the unit the rate is for.}
      - {name: cost_lines.cost_usd, data_type: numeric}
      - name: price_note
        data_type: text
        description: Why the price table gives it no cost, or only part of one.
