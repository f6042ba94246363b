version: 2

models:
  - name: int_price_units
    description: A row per unit of usage that genai-prices knows.
    data_tests:
      - unique_key:
          arguments: {columns: [unit]}
    columns:
      - name: per
        description: How many of the unit a price is for, such as a million tokens or a thousand searches.
      - name: needs_own_rate
        description: Whether a call with this unit is partly priced by an entry that has no rate for it.
      - name: paid_through
        description: >-
          The counts that include this one, each with a weight and the units whose rate it pays, the narrowest first.
          The weighted rates sum to what one of this unit has paid already.
  - name: int_default_prices
    description: The list prices, a row per entry, service tier, date, time of day and prompt size.
    data_tests:
      - unique_key:
          arguments: {columns: [model, service_tier, effective_from, "coalesce(minutes, '{}')", above]}
  - name: int_shared_prices
    description: The prices that all workspaces share, from the environment and the defaults.
    data_tests:
      - unique_key:
          arguments: {columns: [source, model, service_tier, effective_from, "coalesce(minutes, '{}')", above]}
  - name: int_workspace_prices
    description: A workspace's own prices, a row per entry, service tier, date and prompt size.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, model, service_tier, effective_from, above]}
  - name: int_model_rates
    description: >-
      The rates of each model, provider and service tier that a call has named. Exactly one row covers any call:
      one with no entry and no rates, if the call has no price.
    data_tests:
      - unique_key:
          arguments: {columns: [workspace, model, provider, service_tier, effective_from, "coalesce(minutes, '{}')", above]}
    columns:
      - name: minutes
        description: The minutes of the UTC day in which the rates hold. Null is all day.
      - name: above
        description: The rates hold for more input tokens than this, and no more than `up_to`. The base row has -1.
      - name: extra_prices
        description: The prices of further units, as they were given.
      - name: terms
        description: >-
          `minimums`, the least count of a unit that a request pays for; and `varies`, the unit whose rate is the lowest
          of several that no field of a call chooses between.
      - name: surcharges
        description: What each further unit adds to the counts that include it, in USD per million.
      - name: request_fee
        description: The surcharge on each request, which is the one unit that `extra_usage` does not count.
      - name: is_stand_in
        description: Whether these are the rates of another service tier or provider, for lack of the right ones.
