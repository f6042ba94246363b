{% call worked_answers(ref('statistics_examples')) %}
{
 "is_needed": false,
 "questions": [
  {
   "name": "all", "ask": {},
   "answer": {
    "rows": [
     {
      "example": [0, 10, 0, 10, 9, 2], "p_value": 1, "p_adjusted": 1, "exact_p": 0.032714844,
      "chi_squared_p": 0.029290887, "wilson_interval": [0, 28], "sessions_needed": 152, "rate_variance": 0.0063657407,
      "pull": 0, "pull_variance": 0, "growth": null, "mean_variance": 0.94, "rose_among_three": false,
      "log_factorial": 42.335616460753954, "label": "J", "mix_adjusted_delta": 0, "audited_interval": [0, 22],
      "audits_worth": [null, 13.618861]
     },
     {
      "example": [1500, 2000, 100, 2000, 0, 0], "p_value": 0, "p_adjusted": 0, "exact_p": 1, "chi_squared_p": 1,
      "wilson_interval": [73, 77], "sessions_needed": 1251, "rate_variance": 0.000093718685, "pull": 0.175,
      "pull_variance": 0.0000171875, "growth": -2.7080503, "mean_variance": 0.999501, "rose_among_three": false,
      "log_factorial": 13282.560827109875, "label": "BXX", "mix_adjusted_delta": -70, "audited_interval": [55, 59],
      "audits_worth": [4047.3462, 4220.641]
     },
     {
      "example": [160, 400, 130, 350, 2, 40], "p_value": 0.422794, "p_adjusted": 1, "exact_p": 0.99961555,
      "chi_squared_p": 1, "wilson_interval": [35, 45], "sessions_needed": 1534, "rate_variance": 0.0005972618,
      "pull": 0.007111111, "pull_variance": 0.000079168545, "growth": -0.20763937, "mean_variance": 1.1403822,
      "rose_among_three": false, "log_factorial": 2060.551655841371, "label": "OJ", "mix_adjusted_delta": -3,
      "audited_interval": [35, 44], "audits_worth": [558.91504, 582.2771]
     },
     {
      "example": [18, 25, 24, 30, 5, 3], "p_value": 0.4868338, "p_adjusted": 1, "exact_p": 0.2262776,
      "chi_squared_p": 0.2872975, "wilson_interval": [52, 86], "sessions_needed": 1330, "rate_variance": 0.0077224,
      "pull": -0.01983471, "pull_variance": 0.00087022915, "growth": 0.2876821, "mean_variance": 0.79973334,
      "rose_among_three": false, "log_factorial": 92.13617560368708, "label": "Y", "mix_adjusted_delta": 8,
      "audited_interval": [59, 86], "audits_worth": [40.726837, 34.84008]
     },
     {
      "example": [3, 9, 0, 10, 0, 600], "p_value": 0.04663986, "p_adjusted": 0.24241771, "exact_p": 1,
      "chi_squared_p": 1, "wilson_interval": [12, 65], "sessions_needed": 1443, "rate_variance": 0.021036815,
      "pull": 0.083102494, "pull_variance": 0.0025736578, "growth": null, "mean_variance": 0.8382716,
      "rose_among_three": false, "log_factorial": 39.339884187199495, "label": "I", "mix_adjusted_delta": null,
      "audited_interval": [6, 49], "audits_worth": [6.653093, 15.96432]
     },
     {
      "example": [45, 80, 70, 85, 30, 7], "p_value": 0.00026604725, "p_adjusted": 0.0018623307, "exact_p": 8.111125E-8,
      "chi_squared_p": 0.0002113785, "wilson_interval": [45, 67], "sessions_needed": 1560,
      "rate_variance": 0.0030034387, "pull": -0.06519743, "pull_variance": 0.00036101972, "growth": 0.44183275,
      "mean_variance": 0.9293015, "rose_among_three": true, "log_factorial": 318.1526396202093, "label": "CB",
      "mix_adjusted_delta": 26, "audited_interval": [54, 72], "audits_worth": [128.73744, 109.843575]
     },
     {
      "example": [7, 12, 3, 15, 0, 0], "p_value": 0.040402953, "p_adjusted": 0.24241771, "exact_p": 0.99344015,
      "chi_squared_p": 1, "wilson_interval": [32, 81], "sessions_needed": 1548, "rate_variance": 0.017492712,
      "pull": 0.09465021, "pull_variance": 0.0024130759, "growth": -0.84729785, "mean_variance": 0.74444443,
      "rose_among_three": false, "log_factorial": 48.47118135183547, "label": "L", "mix_adjusted_delta": -38,
      "audited_interval": [27, 67], "audits_worth": [19.806076, 21.760588]
     },
     {
      "example": [900, 2000, 1010, 2100, 60, 45], "p_value": 0.047037058, "p_adjusted": 0.24241771,
      "exact_p": 0.010479093, "chi_squared_p": 0.08056902, "wilson_interval": [43, 47], "sessions_needed": 1565,
      "rate_variance": 0.00012362887, "pull": -0.007733492, "pull_variance": 0.0000151637805, "growth": 0.11531085,
      "mean_variance": 0.95188195, "rose_among_three": false, "log_factorial": 13282.560827109875, "label": "BXX",
      "mix_adjusted_delta": 3, "audited_interval": [44, 48], "audits_worth": [3084.1174, 3139.2803]
     }
    ]
   }
  }
 ]
}
{% endcall %}
