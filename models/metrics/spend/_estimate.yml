version: 2

models:
  - name: roles
    description: A row per role, with the workspace's model for it, else the deployment's.
  - name: role_models
    description: A row per role, with the model that the request names for it, else its own.
  - name: role_rates
    description: A row per role's model and tier, with today's rates.
  - name: repricing_sums
    description: The window's tokens, summed as far as a price allows.
  - name: estimate_by_purpose
    description: A row per purpose and one for the total, with the actual cost and the cost on the roles' models.
