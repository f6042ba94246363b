version: 2

macros:
  - name: best_movers
    description: The strongest of the parts that moved, each with its place.
  - name: is_beyond_chance
    description: Whether a squared z score is beyond chance, when so many parts share the chance of a false mover.
  - name: rate_variance
    description: The variance of a rate, never zero.
  - name: pull
    description: How far a part's checks move the whole's rate.
  - name: pull_variance
    description: The variance of that pull.
  - name: growth
    description: The logarithm of a ratio; null unless both sides are above zero.
  - name: mean_variance
    description: The variance of the logarithm of a mean cost.
