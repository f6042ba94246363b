version: 2

models:
  - name: role_models
    description: A row per role and model, as the request names them. If it names none, the workspace's model, else the deployment's.
  - name: role_rates
    description: A row per role, with its model's base rates today.
  - name: listed_rates
    description: Today's rates for the name of every price entry, a row per service tier and prompt size.
  - name: chosen_rates
    description: Today's rates for each model of an estimate, a row per service tier and prompt size.
  - name: repricing_sums
    description: The window's usage, summed as far as a price allows.
  - name: estimate_by_purpose
    description: A row per purpose and one for the total, with the actual cost and the cost on the roles' models.
