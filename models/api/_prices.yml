version: 2

models:
  - name: estimate
    description: What the window's calls would cost on other models, at today's prices.
  - name: model_prices
    description: Today's prices, and the model of each role.
  - name: get_call
    description: One call, with the price entry that applies to it.
    config: {meta: {includes: call_columns}}
    columns:
      - {name: price, data_type: jsonb}
