version: 2

# Each is one row: an HTTP status and a JSON body. A path with no leading slash is below /v1/workspaces/{workspace}/.
models:
  - name: overview
    description: "`GET insights/overview`: tiles, trend and scoreboard."
  - name: procedure
    description: >-
      `GET insights/procedures/{procedure_id}`: tiles, trend, ladder, release split, warning signs and themes.
  - name: rule
    description: "`GET insights/procedures/{procedure_id}/rules/{rule_id}`: wordings, rates and recent findings."
  - name: compare_releases
    description: "`GET insights/releases/compare`: procedures and rules on two releases."
  - name: compare_versions
    description: "`GET insights/versions`: versions side by side, and the sample ratio of a test."
  - name: report
    description: "`GET insights/report`: the headline, and each procedure's themes with examples."
  - name: cost_insights
    description: "`GET insights/costs`: cost centres, repeated prompts, poor value and bloated calls."
  - name: usage
    description: "`GET usage`: spend in total and by purpose, model and day."
  - name: estimate
    description: "`GET ai/estimate`: the window's calls, repriced on other models."
  - name: model_prices
    description: "`GET /v1/model-prices`: the price entries and each role's model."
  - name: list_sessions
    description: "`GET sessions`: one page of sessions, newest first."
  - name: get_session
    description: "`GET sessions/{session_id}`: a session with its checks and calls."
  - name: list_calls
    description: "`GET model-calls`: one page of calls, newest first."
  - name: get_call
    description: "`GET model-calls/{call_id}`: a call with its cost and the price used."
  - name: list_workspaces
    description: The names of all workspaces.
  - name: get_workspace
    description: A workspace's session count, latest activity, agents, tests, releases and procedures.
  - name: health
    description: "`GET /healthz`: shows that the build can be read."
