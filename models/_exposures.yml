version: 2

exposures:
  - name: api
    label: Tallymark API
    type: application
    description: The HTTP service. Each answer is the compiled SQL of one endpoint model, with its parameters bound.
    owner: {name: Tallymark}
    depends_on:
      - ref('tallymark', 'overview')
      - ref('tallymark', 'procedure')
      - ref('tallymark', 'rule')
      - ref('tallymark', 'compare_releases')
      - ref('tallymark', 'release_cases')
      - ref('tallymark', 'compare_versions')
      - ref('tallymark', 'report')
      - ref('tallymark', 'quality_breakdown')
      - ref('tallymark', 'spend_breakdown')
      - ref('tallymark', 'movers')
      - ref('tallymark', 'cost_insights')
      - ref('tallymark', 'usage')
      - ref('tallymark', 'estimate')
      - ref('tallymark', 'model_prices')
      - ref('tallymark', 'list_sessions')
      - ref('tallymark', 'get_session')
      - ref('tallymark', 'list_calls')
      - ref('tallymark', 'list_cases')
      - ref('tallymark', 'get_call')
      - ref('tallymark', 'list_workspaces')
      - ref('tallymark', 'get_workspace')
      - ref('tallymark', 'review_queue')
      - ref('tallymark', 'audit_queue')
      - ref('tallymark', 'preview_verdicts')
      - ref('tallymark', 'list_alerts')
      - ref('tallymark', 'budget')
      - ref('tallymark', 'health')

  - name: bi_schema
    label: The tallymark schema
    type: dashboard
    description: A view of each mart of the live build, for BI tools. The views keep their names from build to build.
    owner: {name: Tallymark}
    depends_on:
      - ref('tallymark', 'sessions')
      - ref('tallymark', 'checks')
      - ref('tallymark', 'rule_results')
      - ref('tallymark', 'findings')
      - ref('tallymark', 'rule_wordings')
      - ref('tallymark', 'versions')
      - ref('tallymark', 'model_calls')
