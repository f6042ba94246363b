version: 2

exposures:
  - name: api
    label: Tallymark API
    type: application
    description: The HTTP service. Each answer is the compiled SQL of one endpoint model, with its parameters bound.
    owner: {name: Tallymark}
    depends_on:
      - ref('overview')
      - ref('procedure')
      - ref('rule')
      - ref('compare_releases')
      - ref('release_cases')
      - ref('compare_versions')
      - ref('report')
      - ref('quality_breakdown')
      - ref('spend_breakdown')
      - ref('movers')
      - ref('cost_insights')
      - ref('usage')
      - ref('estimate')
      - ref('model_prices')
      - ref('list_sessions')
      - ref('get_session')
      - ref('list_calls')
      - ref('get_call')
      - ref('list_workspaces')
      - ref('get_workspace')
      - ref('review_queue')
      - ref('preview_verdicts')
      - ref('list_alerts')
      - ref('budget')
      - ref('health')

  - name: bi_schema
    label: The tallymark schema
    type: dashboard
    description: A view of each mart of the live build, for BI tools. The views keep their names from build to build.
    owner: {name: Tallymark}
    depends_on:
      - ref('sessions')
      - ref('checks')
      - ref('rule_results')
      - ref('findings')
      - ref('rule_wordings')
      - ref('versions')
      - ref('model_calls')
