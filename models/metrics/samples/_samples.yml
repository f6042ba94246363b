version: 2

models:
  - name: sample_pairs
    description: No rows. dbt unit tests take models, not macros, so a test puts its pairs of counts here.
  - name: sample_rates
    description: A row per pair, with B's rate object and its change from A. For unit tests of the rounding macros.

unit_tests:
  - name: rates_round_halves_away_from_zero
    model: sample_rates
    overrides:
      vars: {min_n: 10, z: 1.96}
    given:
      - input: ref('tallymark', 'sample_pairs')
        format: sql
        rows: |
          select * from (values
              ('an eighth', 0, 1, 8),
              ('an eighth fewer', 8, 7, 8),
              ('an eighth more', 8, 9, 9),
              ('ten is not thin', 5, 5, 10),
              ('a half that floats miss', 200, 57, 200),
              ('just under a half', 1249, 1249, 10000),
              ('none pass', 3, 0, 10),
              ('no results', 0, 0, 0)
          ) as pairs (name, a_passes, b_passes, b_n)
    expect:
      format: csv
      rows: |
        name,pass_rate,interval,thin,change_pct
        an eighth,13,"{2,47}",true,
        an eighth fewer,88,"{53,98}",true,-13
        an eighth more,100,"{70,100}",true,13
        ten is not thin,50,"{24,76}",false,0
        a half that floats miss,29,"{23,35}",false,-72
        just under a half,12,"{12,13}",false,0
        none pass,0,"{0,28}",false,-100
        no results,,,true,
