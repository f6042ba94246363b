version: 2

models:
  - name: theme_measures
    description: A row per rated check and theme of its unsuppressed findings.
    config:
      meta: {time: started_at, keys: [procedure_id, theme]}
    columns:
      - name: sessions
        data_type: integer
        description: Always 1. It adds up within one procedure and theme.
