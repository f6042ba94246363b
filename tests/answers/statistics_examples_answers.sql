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
      "pull": 0, "pull_variance": 0, "growth": null, "mean_variance": 0.94
     },
     {
      "example": [160, 400, 130, 350, 2, 40], "p_value": 0.422794, "p_adjusted": 1, "exact_p": 0.99961555,
      "chi_squared_p": 1, "wilson_interval": [35, 45], "sessions_needed": 1534, "rate_variance": 0.0005972618,
      "pull": 0.007111111, "pull_variance": 0.000079168545, "growth": -0.20763937, "mean_variance": 1.1403822
     },
     {
      "example": [18, 25, 24, 30, 5, 3], "p_value": 0.4868338, "p_adjusted": 1, "exact_p": 0.2262776,
      "chi_squared_p": 0.2872975, "wilson_interval": [52, 86], "sessions_needed": 1330, "rate_variance": 0.0077224,
      "pull": -0.01983471, "pull_variance": 0.00087022915, "growth": 0.2876821, "mean_variance": 0.79973334
     },
     {
      "example": [45, 80, 70, 85, 30, 7], "p_value": 0.00026604725, "p_adjusted": 0.0015962835, "exact_p": 8.111125E-8,
      "chi_squared_p": 0.0002113785, "wilson_interval": [45, 67], "sessions_needed": 1560,
      "rate_variance": 0.0030034387, "pull": -0.06519743, "pull_variance": 0.00036101972, "growth": 0.44183275,
      "mean_variance": 0.9293015
     },
     {
      "example": [7, 12, 3, 15, 0, 0], "p_value": 0.040402953, "p_adjusted": 0.20201476, "exact_p": 0.99344015,
      "chi_squared_p": 1, "wilson_interval": [32, 81], "sessions_needed": 1548, "rate_variance": 0.017492712,
      "pull": 0.09465021, "pull_variance": 0.0024130759, "growth": -0.84729785, "mean_variance": 0.74444443
     },
     {
      "example": [900, 2000, 1010, 2100, 60, 45], "p_value": 0.047037058, "p_adjusted": 0.20201476,
      "exact_p": 0.010479093, "chi_squared_p": 0.08056902, "wilson_interval": [43, 47], "sessions_needed": 1565,
      "rate_variance": 0.00012362887, "pull": -0.007733492, "pull_variance": 0.0000151637805, "growth": 0.11531085,
      "mean_variance": 0.95188195
     }
    ]
   }
  }
 ]
}
{% endcall %}
