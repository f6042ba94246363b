version: 2

models:
  - name: sample_pairs
    description: No rows. dbt unit tests take models, not macros, so a test puts its pairs of counts here.
  - name: sample_rates
    description: A row per pair, with B's rate object and its change from A. For unit tests of the rounding macros.
  - name: sample_comparisons
    description: A row per pair, with the verdict on B against A. For unit tests of the comparison macros.

unit_tests:
  - name: rates_round_halves_away_from_zero
    model: sample_rates
    overrides:
      vars: {min_n: 10, z: 1.96}
    given:
      - input: ref('sample_pairs')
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

  - name: flags_need_enough_results_points_and_distance
    model: sample_comparisons
    overrides:
      vars: {min_n: 10, flag_points: 5, z: 1.96, safety_p: 0.05}
    given:
      - input: ref('sample_pairs')
        format: sql
        rows: |
          select * from (values
              ('a has 9', 'step', 0, 9, 10, 10),
              ('b has 9', 'never', 10, 10, 0, 9),
              ('both have 10', 'step', 0, 10, 10, 10),
              ('up 4', 'never', 8000, 10000, 8400, 10000),
              ('up 5', 'step', 8000, 10000, 8500, 10000),
              ('down 4', 'step', 8400, 10000, 8000, 10000),
              ('down 5', 'step', 8500, 10000, 8000, 10000),
              ('80.49 to 84.5 is 5', 'step', 8049, 10000, 8450, 10000),
              ('up, touching', 'step', 40, 100, 60, 100),
              ('up, just apart', 'step', 40, 100, 61, 100),
              ('down, touching', 'step', 60, 100, 40, 100),
              ('down, just apart', 'step', 61, 100, 40, 100),
              ('40 new violations', 'never', 1000, 1000, 960, 1000),
              ('4 new violations', 'never', 1000, 1000, 996, 1000),
              ('4 new violations again', 'never', 1000, 1000, 996, 1000)
          ) as pairs (name, kind, a_passes, a_n, b_passes, b_n)
    # Four new violations alone have p = 0.045. Two such share the largest p here, so Holm doubles it to 0.09.
    expect:
      format: csv
      rows: |
        name,a_interval,b_interval,delta_points,flag,safety_regression
        a has 9,"{0,30}","{72,100}",,thin,false
        b has 9,"{72,100}","{0,30}",,thin,false
        both have 10,"{0,28}","{72,100}",100,improved,false
        up 4,"{79,81}","{83,85}",4,steady,false
        up 5,"{79,81}","{84,86}",5,improved,false
        down 4,"{83,85}","{79,81}",-4,steady,false
        down 5,"{84,86}","{79,81}",-5,regressed,false
        80.49 to 84.5 is 5,"{80,81}","{84,85}",5,improved,false
        "up, touching","{31,50}","{50,69}",20,steady,false
        "up, just apart","{31,50}","{51,70}",21,improved,false
        "down, touching","{50,69}","{31,50}",-20,steady,false
        "down, just apart","{51,70}","{31,50}",-21,regressed,false
        40 new violations,"{100,100}","{95,97}",-4,steady,true
        4 new violations,"{100,100}","{99,100}",0,steady,false
        4 new violations again,"{100,100}","{99,100}",0,steady,false
