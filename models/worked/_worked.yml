version: 2

# Nothing serves these. They give the statistics' macros made-up numbers, for the worked answers in tests/answers.
models:
  - name: decision_examples
    description: The decision, and the figures behind it, for comparisons with and without cases.
  - name: statistics_examples
    description: Each test and interval on a few tables of counts.
