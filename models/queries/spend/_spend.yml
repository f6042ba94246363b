version: 2

models:
  - name: call_sessions
    description: One row, the number of distinct sessions with a call in the window.
  - name: purpose_costs
    description: A row per purpose, with the totals of its calls, shadow calls left out. For the cost insights.
  - name: quality_cost_mismatches
    description: A row per purpose whose scored calls cost more than the average call and score low.
  - name: system_prompt_groups
    description: A row for each of the dearest repeated system prompts, with its weekly cost.
  - name: median_sizes
    description: A row per purpose, with the lower median of its calls' input tokens.
  - name: token_bloat_outliers
    description: A row for each of the dearest calls that are far above their purpose's median size.
  - name: roles
    description: A row per role, with the workspace's model for it, else the deployment's.
  - name: role_models
    description: >-
      A row per role to estimate, with the model that the request asks for. By default, the roles as they are.
  - name: role_rates
    description: A row per role's model and tier, with today's rates.
  - name: estimate_by_purpose
    description: A row per purpose and one for the total, with the actual cost and the cost on the roles' models.
