version: 2

# Nothing serves these. They give the statistics' macros made-up numbers, for the worked answers in tests/answers.
models:
  - name: decision_examples
    description: The decision, and the figures behind it, for comparisons with and without cases.
  - name: mover_examples
    description: The evidence for each part of the worked workspace, whether or not it is a mover.
  - name: statistics_examples
    description: Each test and interval on a few tables of counts.
  - name: measures_unlike_their_views
    description: A row for each measure whose sums for a request are not those of its view. There should be none.
