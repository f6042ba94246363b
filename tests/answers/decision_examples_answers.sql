{% call worked_answers(ref('decision_examples')) %}
{
 "is_needed": false,
 "questions": [
  {
   "name": "one look", "ask": {},
   "answer": {
    "rows": [
     {
      "example": "a fall within chance", "decision": "unknown", "cases_needed": 219, "fewest_cases": 48,
      "delta_interval": [-26, 4], "sizes": [50, 48], "tested_as": [50, 48, 0, 0],
      "deltas": [-0.25275618, -0.1125, 0.032520935], "one_sided_p": 0.14793642, "p_threshold": 0.0025,
      "audit_test": null, "p_value": 0.20155154
     },
     {
      "example": "a flawless step", "decision": "holds", "cases_needed": null, "fewest_cases": 90,
      "delta_interval": [-3, 3], "sizes": [100, 90], "tested_as": [100, 90, 0, 0],
      "deltas": [-0.029184269, 0, 0.026342722], "one_sided_p": 1, "p_threshold": 0.0025, "audit_test": null,
      "p_value": 1
     },
     {
      "example": "a never rule beside audits", "decision": "holds", "cases_needed": null, "fewest_cases": 300,
      "delta_interval": [-4, 0], "sizes": [300, 300], "tested_as": [300, 300, 0, 0],
      "deltas": [-0.03383747, -0.016666668, -0.004311053], "one_sided_p": 0.030729609, "p_threshold": 0.0075,
      "audit_test": null, "p_value": 0.024739671
     },
     {
      "example": "a plain fall", "decision": "worse", "cases_needed": null, "fewest_cases": 100,
      "delta_interval": [-24, -6], "sizes": [100, 100], "tested_as": [100, 100, 0, 0],
      "deltas": [-0.23659539, -0.15, -0.06202811], "one_sided_p": 0.0042517856, "p_threshold": 0.00625,
      "audit_test": null, "p_value": 0.0052472036
     },
     {
      "example": "a plain rise", "decision": "holds", "cases_needed": null, "fewest_cases": 70,
      "delta_interval": [7, 33], "sizes": [70, 90], "tested_as": [70, 90, 0, 0],
      "deltas": [0.076975904, 0.20634921, 0.32745892], "one_sided_p": 0.0067553082, "p_threshold": 0.00625,
      "audit_test": null, "p_value": 0.008532188
     },
     {
      "example": "a small audited fall", "decision": "holds", "cases_needed": null, "fewest_cases": 100000,
      "delta_interval": [-1, 1], "sizes": [100000, 100000], "tested_as": [100000, 100000, 0, 0],
      "deltas": [-0.0029424087, 0, 0.0029424087], "one_sided_p": 1, "p_threshold": 0.00625,
      "audit_test": [9000, 9000, 5.1336026E-11, 0.00625], "p_value": 1
     },
     {
      "example": "a small fall among many", "decision": "holds", "cases_needed": null, "fewest_cases": 10000,
      "delta_interval": [-5, -3], "sizes": [10000, 10000], "tested_as": [10000, 10000, 0, 0],
      "deltas": [-0.049620606, -0.04, -0.030371109], "one_sided_p": 4.7305827E-12, "p_threshold": 0.0025,
      "audit_test": null, "p_value": 8.617417E-12
     },
     {
      "example": "a small rise among many", "decision": "holds", "cases_needed": null, "fewest_cases": 10000,
      "delta_interval": [2, 4], "sizes": [10000, 10000], "tested_as": [10000, 10000, 0, 0],
      "deltas": [0.020289501, 0.03, 0.03970401], "one_sided_p": 2.0474194E-7, "p_threshold": 0.0025, "audit_test": null,
      "p_value": 3.7742478E-7
     },
     {
      "example": "a step beside audits", "decision": "holds", "cases_needed": null, "fewest_cases": 100,
      "delta_interval": [-10, 10], "sizes": [100, 100], "tested_as": [100, 100, 0, 0],
      "deltas": [-0.09316377, 0, 0.09316377], "one_sided_p": 1, "p_threshold": 0.005, "audit_test": null, "p_value": 1
     },
     {
      "example": "a thin side", "decision": "unknown", "cases_needed": 201, "fewest_cases": 9,
      "delta_interval": [33, 83], "sizes": [9, 26], "tested_as": [9, 26, 0, 0],
      "deltas": [0.33547187, 0.6282051, 0.82187915], "one_sided_p": 0.00033013508, "p_threshold": 0.0025,
      "audit_test": null, "p_value": 0.000048897426
     },
     {
      "example": "all checks", "decision": "holds", "cases_needed": null, "fewest_cases": 300,
      "delta_interval": [-10, 2], "sizes": [300, 310], "tested_as": [300, 310, 0, 0],
      "deltas": [-0.09351153, -0.038709678, 0.016523516], "one_sided_p": 0.14532283, "p_threshold": 0.0125,
      "audit_test": null, "p_value": 0.24832124
     },
     {
      "example": "audits beside a never rule", "decision": "holds", "cases_needed": null, "fewest_cases": 1000,
      "delta_interval": [-3, 3], "sizes": [1000, 1000], "tested_as": [1000, 1000, 0, 0],
      "deltas": [-0.029428877, 0, 0.029428877], "one_sided_p": 1, "p_threshold": 0.0125,
      "audit_test": [100, 100, 0.07060337, 0.0125], "p_value": 1
     },
     {
      "example": "audits that fell", "decision": "worse", "cases_needed": null, "fewest_cases": 1000,
      "delta_interval": [-3, 3], "sizes": [1000, 1000], "tested_as": [1000, 1000, 0, 0],
      "deltas": [-0.029428877, 0, 0.029428877], "one_sided_p": 1, "p_threshold": 0.00625,
      "audit_test": [100, 120, 0.0010277447, 0.00625], "p_value": 1
     },
     {
      "example": "easy cases hide a fall", "decision": "worse", "cases_needed": null, "fewest_cases": 100,
      "delta_interval": [-27, 28], "sizes": [100, 300], "tested_as": [0, 200, 20, 0],
      "deltas": [-0.26865023, -0.2, 0.2731558], "one_sided_p": 9.536743E-7, "p_threshold": 0.00625, "audit_test": null,
      "p_value": 0.0000019073486
     },
     {
      "example": "flaky pairs", "decision": "better", "cases_needed": null, "fewest_cases": 39,
      "delta_interval": [10, 38], "sizes": [126, 153], "tested_as": [5, 6, 1, 8],
      "deltas": [0.10304281, 0.28567588, 0.37883368], "one_sided_p": 0.00016910174, "p_threshold": 0.00625,
      "audit_test": null, "p_value": 0.00033820348
     },
     {
      "example": "its checks", "decision": "unknown", "cases_needed": 229, "fewest_cases": 50,
      "delta_interval": [-15, 11], "sizes": [50, 55], "tested_as": [50, 55, 0, 0],
      "deltas": [-0.14478792, -0.02, 0.10827913], "one_sided_p": 0.49628764, "p_threshold": 0.025, "audit_test": null,
      "p_value": 0.7943584
     },
     {
      "example": "new violations", "decision": "worse", "cases_needed": null, "fewest_cases": 300,
      "delta_interval": [-6, -1], "sizes": [300, 300], "tested_as": [300, 300, 0, 0],
      "deltas": [-0.0508663, -0.03, -0.014662], "one_sided_p": 0.0018377948, "p_threshold": 0.015, "audit_test": null,
      "p_value": 0.0025048384
     },
     {
      "example": "no results in A", "decision": "unknown", "cases_needed": 112, "fewest_cases": 0,
      "delta_interval": null, "sizes": [0, 30], "tested_as": [0, 30, 0, 0], "deltas": [null, null, null],
      "one_sided_p": 1, "p_threshold": 0.0025, "audit_test": null, "p_value": 1
     },
     {
      "example": "no results in B", "decision": "unknown", "cases_needed": 203, "fewest_cases": 0,
      "delta_interval": null, "sizes": [100, 0], "tested_as": [100, 0, 0, 0], "deltas": [null, null, null],
      "one_sided_p": 1, "p_threshold": 0.0025, "audit_test": null, "p_value": 1
     },
     {
      "example": "one large case", "decision": "unknown", "cases_needed": 164, "fewest_cases": 7,
      "delta_interval": [-29, 32], "sizes": [7.0819674, 7.583878], "tested_as": [60, 50, 0, 0],
      "deltas": [-0.2873327, 0, 0.31096175], "one_sided_p": 1, "p_threshold": 0.00625, "audit_test": null, "p_value": 1
     },
     {
      "example": "one procedure", "decision": "unknown", "cases_needed": 229, "fewest_cases": 50,
      "delta_interval": [-15, 11], "sizes": [50, 55], "tested_as": [50, 55, 0, 0],
      "deltas": [-0.14478792, -0.02, 0.10827913], "one_sided_p": 0.49628764, "p_threshold": 0.025, "audit_test": null,
      "p_value": 0.7943584
     },
     {
      "example": "pairs that agree", "decision": "holds", "cases_needed": null, "fewest_cases": 42,
      "delta_interval": [-3, 14], "sizes": [42, 42], "tested_as": [0, 0, 0, 2],
      "deltas": [-0.023268813, 0.04761905, 0.13410832], "one_sided_p": 0.25, "p_threshold": 0.00625, "audit_test": null,
      "p_value": 0.5
     },
     {
      "example": "repeated and paired", "decision": "unknown", "cases_needed": 108, "fewest_cases": 49,
      "delta_interval": [-21, 14], "sizes": [121.60407, 108.39108], "tested_as": [17.002634, 23.801039, 13, 3],
      "deltas": [-0.2021206, 0.039217394, 0.1392591], "one_sided_p": 0.36107308, "p_threshold": 0.00625,
      "audit_test": null, "p_value": 0.72214615
     },
     {
      "example": "repeated cases", "decision": "unknown", "cases_needed": 551, "fewest_cases": 21,
      "delta_interval": [-23, 14], "sizes": [38.95912, 34.56226], "tested_as": [36.01006, 38.300858, 0, 0],
      "deltas": [-0.229562, -0.047148775, 0.13885638], "one_sided_p": 0.39792982, "p_threshold": 0.00625,
      "audit_test": null, "p_value": 0.68259704
     },
     {
      "example": "three cases, often run", "decision": "unknown", "cases_needed": 109, "fewest_cases": 3,
      "delta_interval": [-23, 28], "sizes": [3, 600], "tested_as": [0, 0, 3, 0],
      "deltas": [-0.2281805, -0.2, 0.27488002], "one_sided_p": 0.125, "p_threshold": 0.00625, "audit_test": null,
      "p_value": 0.25
     },
     {
      "example": "pairs", "decision": "unknown", "cases_needed": 10, "fewest_cases": 50, "delta_interval": [-32, -7],
      "sizes": [50, 50], "tested_as": [0, 0, 12, 2], "deltas": [-0.31046206, -0.2, -0.079009354],
      "one_sided_p": 0.0064697266, "p_threshold": 0.00625, "audit_test": null, "p_value": 0.012939453
     }
    ]
   }
  },
  {
   "name": "many looks, with a wide tolerance", "ask": {"sequential": true, "tolerance": 25},
   "answer": {
    "rows": [
     {
      "example": "a fall within chance", "decision": "unknown", "cases_needed": 223, "fewest_cases": 48,
      "delta_interval": [-38, 17], "sizes": [50, 48], "tested_as": [50, 48, 0, 0],
      "deltas": [-0.37067887, -0.1125, 0.16253382], "one_sided_p": 0.14793642, "p_threshold": 0.0000017475828,
      "audit_test": null, "p_value": 0.20155154
     },
     {
      "example": "a flawless step", "decision": "holds", "cases_needed": null, "fewest_cases": 90,
      "delta_interval": [-9, 8], "sizes": [100, 90], "tested_as": [100, 90, 0, 0],
      "deltas": [-0.08562319, 0, 0.07772639], "one_sided_p": 1, "p_threshold": 0.000014834655, "audit_test": null,
      "p_value": 1
     },
     {
      "example": "a never rule beside audits", "decision": "holds", "cases_needed": null, "fewest_cases": 300,
      "delta_interval": [-6, 2], "sizes": [300, 300], "tested_as": [300, 300, 0, 0],
      "deltas": [-0.0524221, -0.016666668, 0.010934566], "one_sided_p": 0.030729609, "p_threshold": 0.00027230408,
      "audit_test": null, "p_value": 0.024739671
     },
     {
      "example": "a plain fall", "decision": "unknown", "cases_needed": 170, "fewest_cases": 100,
      "delta_interval": [-31, 1], "sizes": [100, 100], "tested_as": [100, 100, 0, 0],
      "deltas": [-0.30243316, -0.15, 0.0074889115], "one_sided_p": 0.0042517856, "p_threshold": 0.00008937738,
      "audit_test": null, "p_value": 0.0052472036
     },
     {
      "example": "a plain rise", "decision": "holds", "cases_needed": null, "fewest_cases": 70,
      "delta_interval": [-3, 42], "sizes": [70, 90], "tested_as": [70, 90, 0, 0],
      "deltas": [-0.02398303, 0.20634921, 0.41155466], "one_sided_p": 0.0067553082, "p_threshold": 0.00005733778,
      "audit_test": null, "p_value": 0.008532188
     },
     {
      "example": "a small audited fall", "decision": "holds", "cases_needed": null, "fewest_cases": 100000,
      "delta_interval": [-1, 1], "sizes": [100000, 100000], "tested_as": [100000, 100000, 0, 0],
      "deltas": [-0.0063090483, 0, 0.0063090483], "one_sided_p": 1, "p_threshold": 0.000023128685,
      "audit_test": [9000, 9000, 5.1336026E-11, 0.00625], "p_value": 1
     },
     {
      "example": "a small fall among many", "decision": "holds", "cases_needed": null, "fewest_cases": 10000,
      "delta_interval": [-6, -2], "sizes": [10000, 10000], "tested_as": [10000, 10000, 0, 0],
      "deltas": [-0.058656953, -0.04, -0.021311866], "one_sided_p": 4.7305827E-12, "p_threshold": 0.00002265174,
      "audit_test": null, "p_value": 8.617417E-12
     },
     {
      "example": "a small rise among many", "decision": "holds", "cases_needed": null, "fewest_cases": 10000,
      "delta_interval": [1, 5], "sizes": [10000, 10000], "tested_as": [10000, 10000, 0, 0],
      "deltas": [0.011155527, 0.03, 0.04882005], "one_sided_p": 2.0474194E-7, "p_threshold": 0.00002265174,
      "audit_test": null, "p_value": 3.7742478E-7
     },
     {
      "example": "a step beside audits", "decision": "holds", "cases_needed": null, "fewest_cases": 100,
      "delta_interval": [-17, 17], "sizes": [100, 100], "tested_as": [100, 100, 0, 0],
      "deltas": [-0.16367342, 0, 0.16367342], "one_sided_p": 1, "p_threshold": 0.00006426324, "audit_test": null,
      "p_value": 1
     },
     {
      "example": "a thin side", "decision": "unknown", "cases_needed": 146, "fewest_cases": 9,
      "delta_interval": [-6, 93], "sizes": [9, 26], "tested_as": [9, 26, 0, 0],
      "deltas": [-0.056165796, 0.6282051, 0.9238738], "one_sided_p": 0.00033013508, "p_threshold": 8.644419E-12,
      "audit_test": null, "p_value": 0.000048897426
     },
     {
      "example": "all checks", "decision": "holds", "cases_needed": null, "fewest_cases": 300,
      "delta_interval": [-14, 6], "sizes": [300, 310], "tested_as": [300, 310, 0, 0],
      "deltas": [-0.13097613, -0.038709678, 0.054771572], "one_sided_p": 0.14532283, "p_threshold": 0.0005070006,
      "audit_test": null, "p_value": 0.24832124
     },
     {
      "example": "audits beside a never rule", "decision": "holds", "cases_needed": null, "fewest_cases": 1000,
      "delta_interval": [-6, 6], "sizes": [1000, 1000], "tested_as": [1000, 1000, 0, 0],
      "deltas": [-0.051305998, 0, 0.051305998], "one_sided_p": 1, "p_threshold": 0.00043833247,
      "audit_test": [100, 100, 0.07060337, 0.0125], "p_value": 1
     },
     {
      "example": "audits that fell", "decision": "holds", "cases_needed": null, "fewest_cases": 1000,
      "delta_interval": [-6, 6], "sizes": [1000, 1000], "tested_as": [1000, 1000, 0, 0],
      "deltas": [-0.051305998, 0, 0.051305998], "one_sided_p": 1, "p_threshold": 0.00020259264,
      "audit_test": [100, 120, 0.0010277447, 0.00625], "p_value": 1
     },
     {
      "example": "easy cases hide a fall", "decision": "worse", "cases_needed": null, "fewest_cases": 100,
      "delta_interval": [-32, 33], "sizes": [100, 300], "tested_as": [0, 200, 20, 0],
      "deltas": [-0.31272197, -0.2, 0.3249852], "one_sided_p": 9.536743E-7, "p_threshold": 0.00014849586,
      "audit_test": null, "p_value": 0.0000019073486
     },
     {
      "example": "flaky pairs", "decision": "holds", "cases_needed": null, "fewest_cases": 39,
      "delta_interval": [3, 44], "sizes": [126, 153], "tested_as": [5, 6, 1, 8],
      "deltas": [0.0325985, 0.28567588, 0.43999574], "one_sided_p": 0.00016910174, "p_threshold": 0.00013683969,
      "audit_test": null, "p_value": 0.00033820348
     },
     {
      "example": "its checks", "decision": "unknown", "cases_needed": 35, "fewest_cases": 50,
      "delta_interval": [-26, 23], "sizes": [50, 55], "tested_as": [50, 55, 0, 0],
      "deltas": [-0.25583428, -0.02, 0.22628146], "one_sided_p": 0.49628764, "p_threshold": 0.00024449578,
      "audit_test": null, "p_value": 0.7943584
     },
     {
      "example": "new violations", "decision": "holds", "cases_needed": null, "fewest_cases": 300,
      "delta_interval": [-8, 1], "sizes": [300, 300], "tested_as": [300, 300, 0, 0],
      "deltas": [-0.07127532, -0.03, 0.00069995853], "one_sided_p": 0.0018377948, "p_threshold": 0.0006311657,
      "audit_test": null, "p_value": 0.0025048384
     },
     {
      "example": "no results in A", "decision": "unknown", "cases_needed": 18, "fewest_cases": 0,
      "delta_interval": null, "sizes": [0, 30], "tested_as": [0, 30, 0, 0], "deltas": [null, null, null],
      "one_sided_p": 1, "p_threshold": null, "audit_test": null, "p_value": 1
     },
     {
      "example": "no results in B", "decision": "unknown", "cases_needed": 33, "fewest_cases": 0,
      "delta_interval": null, "sizes": [100, 0], "tested_as": [100, 0, 0, 0], "deltas": [null, null, null],
      "one_sided_p": 1, "p_threshold": null, "audit_test": null, "p_value": 1
     },
     {
      "example": "one large case", "decision": "unknown", "cases_needed": 180, "fewest_cases": 7,
      "delta_interval": [-81, 82], "sizes": [7.0819674, 7.583878], "tested_as": [60, 50, 0, 0],
      "deltas": [-0.8083041, 0, 0.8136722], "one_sided_p": 1, "p_threshold": 1.4066888E-14, "audit_test": null,
      "p_value": 1
     },
     {
      "example": "one procedure", "decision": "unknown", "cases_needed": 35, "fewest_cases": 50,
      "delta_interval": [-26, 23], "sizes": [50, 55], "tested_as": [50, 55, 0, 0],
      "deltas": [-0.25583428, -0.02, 0.22628146], "one_sided_p": 0.49628764, "p_threshold": 0.00024449578,
      "audit_test": null, "p_value": 0.7943584
     },
     {
      "example": "pairs that agree", "decision": "holds", "cases_needed": null, "fewest_cases": 42,
      "delta_interval": [-16, 28], "sizes": [42, 42], "tested_as": [0, 0, 0, 2],
      "deltas": [-0.15475349, 0.04761905, 0.27167967], "one_sided_p": 0.25, "p_threshold": 0.000008291734,
      "audit_test": null, "p_value": 0.5
     },
     {
      "example": "repeated and paired", "decision": "unknown", "cases_needed": 59, "fewest_cases": 49,
      "delta_interval": [-28, 22], "sizes": [121.60407, 108.39108], "tested_as": [17.002634, 23.801039, 13, 3],
      "deltas": [-0.2708907, 0.039217394, 0.21153277], "one_sided_p": 0.36107308, "p_threshold": 0.000109325316,
      "audit_test": null, "p_value": 0.72214615
     },
     {
      "example": "repeated cases", "decision": "unknown", "cases_needed": 69, "fewest_cases": 21,
      "delta_interval": [-39, 31], "sizes": [38.95912, 34.56226], "tested_as": [36.01006, 38.300858, 0, 0],
      "deltas": [-0.38230294, -0.047148775, 0.3008872], "one_sided_p": 0.39792982, "p_threshold": 0.000004454254,
      "audit_test": null, "p_value": 0.68259704
     },
     {
      "example": "three cases, often run", "decision": "unknown", "cases_needed": 139, "fewest_cases": 3,
      "delta_interval": [-32, 74], "sizes": [3, 600], "tested_as": [0, 0, 3, 0],
      "deltas": [-0.3169472, -0.2, 0.7302174], "one_sided_p": 0.125, "p_threshold": 5.637197E-17, "audit_test": null,
      "p_value": 0.25
     },
     {
      "example": "pairs", "decision": "unknown", "cases_needed": 103, "fewest_cases": 50, "delta_interval": [-43, 3],
      "sizes": [50, 50], "tested_as": [0, 0, 12, 2], "deltas": [-0.42056024, -0.2, 0.026246743],
      "one_sided_p": 0.0064697266, "p_threshold": 0.00001625735, "audit_test": null, "p_value": 0.012939453
     }
    ]
   }
  }
 ]
}
{% endcall %}
