version: 2

models:
  - name: compare_releases
    description: Release B against release A, for each procedure and rule.
    config: {meta: {includes: echo_columns}}
  - name: compare_versions
    description: The arms of an A/B test, or any versions, against a baseline.
    config: {meta: {includes: echo_columns}}
