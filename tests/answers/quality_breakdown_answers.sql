{% call worked_answers(ref('quality_breakdown')) %}
{
 "as_if_min_or_max": "check_measures", "always_ask": {"start": "2026-03-09", "end": "2026-03-15", "limit": 50},
 "questions": [
  {
   "name": "by channel", "ask": {"by": "channel"},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5}, "by": ["channel"],
    "total": {
     "sessions_checked": 31, "followed": 14, "need_attention": 9, "partial": 7, "not_measurable": 1,
     "measurable_sessions": 30, "followed_pct": 47, "need_attention_pct": 30, "excluded": 3, "in_progress": 4,
     "failed": 2, "unrated": 1, "checks": 43, "measurable_checks": 39, "followed_checks": 20, "pass_rate": 51,
     "interval": [36, 66], "thin": false, "mean_score": 0.492, "goal_n": 32, "goal_rate": 72, "never_violations": 3,
     "suppressed": 5, "multi_problem_sessions": 7, "cost_per_session_usd": 0.114314, "cost_per_followed_usd": 0.253124,
     "unpriced_calls": 5, "partly_priced_calls": 1, "contribution_points": -28.7,
     "prior": {
      "sessions_checked": 12, "followed": 9, "need_attention": 2, "partial": 1, "not_measurable": 0,
      "measurable_sessions": 12, "followed_pct": 75, "need_attention_pct": 17, "excluded": 1, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 15, "measurable_checks": 15, "followed_checks": 12, "pass_rate": 80,
      "interval": [55, 93], "thin": false, "mean_score": 1, "goal_n": 13, "goal_rate": 77, "never_violations": 1,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.002194, "cost_per_followed_usd": 0.002925,
      "unpriced_calls": 0, "partly_priced_calls": 0
     }
    },
    "rows": [
     {
      "sessions_checked": 17, "followed": 7, "need_attention": 5, "partial": 4, "not_measurable": 1,
      "measurable_sessions": 16, "followed_pct": 44, "need_attention_pct": 31, "excluded": 0, "in_progress": 2,
      "failed": 2, "unrated": 0, "checks": 23, "measurable_checks": 22, "followed_checks": 11, "pass_rate": 50,
      "interval": [31, 69], "thin": false, "mean_score": 0.488, "goal_n": 19, "goal_rate": 68, "never_violations": 2,
      "suppressed": 2, "multi_problem_sessions": 4, "cost_per_session_usd": 0.202856, "cost_per_followed_usd": 0.492651,
      "unpriced_calls": 2, "partly_priced_calls": 0, "key": {"channel": "voice"}, "contribution_points": -20.9,
      "prior": {
       "sessions_checked": 6, "followed": 5, "need_attention": 1, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 6, "followed_pct": 83, "need_attention_pct": 17, "excluded": 1, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 8, "measurable_checks": 8, "followed_checks": 7, "pass_rate": 88,
       "interval": [53, 98], "thin": true, "mean_score": 1, "goal_n": 6, "goal_rate": 83, "never_violations": 1,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.004295,
       "cost_per_followed_usd": 0.005154, "unpriced_calls": 0, "partly_priced_calls": 0
      }
     },
     {
      "sessions_checked": 13, "followed": 6, "need_attention": 4, "partial": 3, "not_measurable": 0,
      "measurable_sessions": 13, "followed_pct": 46, "need_attention_pct": 31, "excluded": 3, "in_progress": 1,
      "failed": 0, "unrated": 1, "checks": 18, "measurable_checks": 16, "followed_checks": 8, "pass_rate": 50,
      "interval": [28, 72], "thin": false, "mean_score": 0.5, "goal_n": 12, "goal_rate": 75, "never_violations": 1,
      "suppressed": 3, "multi_problem_sessions": 3, "cost_per_session_usd": 0.007322, "cost_per_followed_usd": 0.015864,
      "unpriced_calls": 3, "partly_priced_calls": 1, "key": {"channel": "chat"}, "contribution_points": -7.0,
      "prior": {
       "sessions_checked": 5, "followed": 3, "need_attention": 1, "partial": 1, "not_measurable": 0,
       "measurable_sessions": 5, "followed_pct": 60, "need_attention_pct": 20, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 6, "measurable_checks": 6, "followed_checks": 4, "pass_rate": 67,
       "interval": [30, 90], "thin": true, "mean_score": null, "goal_n": 6, "goal_rate": 67, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.000046,
       "cost_per_followed_usd": 0.000077, "unpriced_calls": 0, "partly_priced_calls": 0
      }
     },
     {
      "sessions_checked": 1, "followed": 1, "need_attention": 0, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 1, "followed_pct": 100, "need_attention_pct": 0, "excluded": 0, "in_progress": 1,
      "failed": 0, "unrated": 0, "checks": 2, "measurable_checks": 1, "followed_checks": 1, "pass_rate": 100,
      "interval": [21, 100], "thin": true, "mean_score": null, "goal_n": 1, "goal_rate": 100, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"channel": null}, "contribution_points": 0.5,
      "prior": {
       "sessions_checked": 0, "followed": 0, "need_attention": 0, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 0, "followed_pct": null, "need_attention_pct": null, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 0, "measurable_checks": 0, "followed_checks": 0, "pass_rate": null,
       "interval": null, "thin": true, "mean_score": null, "goal_n": 0, "goal_rate": null, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
       "unpriced_calls": 0, "partly_priced_calls": 0
      }
     },
     {
      "sessions_checked": 0, "followed": 0, "need_attention": 0, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 0, "followed_pct": null, "need_attention_pct": null, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 0, "measurable_checks": 0, "followed_checks": 0, "pass_rate": null,
      "interval": null, "thin": true, "mean_score": null, "goal_n": 0, "goal_rate": null, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"channel": "mail"}, "contribution_points": -1.3,
      "prior": {
       "sessions_checked": 1, "followed": 1, "need_attention": 0, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 1, "followed_pct": 100, "need_attention_pct": 0, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 1, "measurable_checks": 1, "followed_checks": 1, "pass_rate": 100,
       "interval": [21, 100], "thin": true, "mean_score": null, "goal_n": 1, "goal_rate": 100, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.000325,
       "cost_per_followed_usd": 0.000325, "unpriced_calls": 0, "partly_priced_calls": 0
      }
     }
    ],
    "others": {
     "sessions_checked": 0, "followed": 0, "need_attention": 0, "partial": 0, "not_measurable": 0,
     "measurable_sessions": 0, "followed_pct": null, "need_attention_pct": null, "excluded": 0, "in_progress": 0,
     "failed": 0, "unrated": 0, "checks": 0, "measurable_checks": 0, "followed_checks": 0, "pass_rate": null,
     "interval": null, "thin": true, "mean_score": null, "goal_n": 0, "goal_rate": null, "never_violations": 0,
     "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
     "unpriced_calls": 0, "partly_priced_calls": 0, "contribution_points": 0.0,
     "prior": {
      "sessions_checked": 0, "followed": 0, "need_attention": 0, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 0, "followed_pct": null, "need_attention_pct": null, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 0, "measurable_checks": 0, "followed_checks": 0, "pass_rate": null,
      "interval": null, "thin": true, "mean_score": null, "goal_n": 0, "goal_rate": null, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
      "unpriced_calls": 0, "partly_priced_calls": 0
     }
    },
    "rows_total": null, "next_offset": null
   }
  },
  {
   "name": "by procedure, cut short", "ask": {"by": "procedure", "limit": 2}, "only": ["rows", "others"],
   "answer": {
    "rows": [
     {
      "sessions_checked": 28, "followed": 13, "need_attention": 7, "partial": 5, "not_measurable": 3,
      "measurable_sessions": 25, "followed_pct": 52, "need_attention_pct": 28, "excluded": 2, "in_progress": 1,
      "failed": 1, "unrated": 1, "checks": 28, "measurable_checks": 25, "followed_checks": 13, "pass_rate": 52,
      "interval": [33, 70], "thin": false, "mean_score": null, "goal_n": 23, "goal_rate": 65, "never_violations": 2,
      "suppressed": 5, "multi_problem_sessions": 6, "cost_per_session_usd": 0.126562, "cost_per_followed_usd": 0.272595,
      "unpriced_calls": 5, "partly_priced_calls": 1, "key": {"procedure": "refund"}, "contribution_points": -20.6,
      "prior": {
       "sessions_checked": 12, "followed": 10, "need_attention": 1, "partial": 1, "not_measurable": 0,
       "measurable_sessions": 12, "followed_pct": 83, "need_attention_pct": 8, "excluded": 1, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 12, "measurable_checks": 12, "followed_checks": 10, "pass_rate": 83,
       "interval": [55, 95], "thin": false, "mean_score": null, "goal_n": 11, "goal_rate": 82, "never_violations": 1,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.002194,
       "cost_per_followed_usd": 0.002633, "unpriced_calls": 0, "partly_priced_calls": 0
      }
     },
     {
      "sessions_checked": 11, "followed": 5, "need_attention": 1, "partial": 4, "not_measurable": 1,
      "measurable_sessions": 10, "followed_pct": 50, "need_attention_pct": 10, "excluded": 0, "in_progress": 1,
      "failed": 0, "unrated": 0, "checks": 11, "measurable_checks": 10, "followed_checks": 5, "pass_rate": 50,
      "interval": [24, 76], "thin": false, "mean_score": 0.475, "goal_n": 9, "goal_rate": 89, "never_violations": 1,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.227729, "cost_per_followed_usd": 0.501005,
      "unpriced_calls": 3, "partly_priced_calls": 1, "key": {"procedure": "booking"}, "contribution_points": -3.7,
      "prior": {
       "sessions_checked": 2, "followed": 1, "need_attention": 1, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 2, "followed_pct": 50, "need_attention_pct": 50, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 2, "measurable_checks": 2, "followed_checks": 1, "pass_rate": 50,
       "interval": [9, 91], "thin": true, "mean_score": null, "goal_n": 2, "goal_rate": 50, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.00225, "cost_per_followed_usd": 0.0045,
       "unpriced_calls": 0, "partly_priced_calls": 0
      }
     }
    ],
    "others": {
     "sessions_checked": 4, "followed": 2, "need_attention": 2, "partial": 0, "not_measurable": 0,
     "measurable_sessions": 4, "followed_pct": 50, "need_attention_pct": 50, "excluded": 0, "in_progress": 0,
     "failed": 0, "unrated": 0, "checks": 4, "measurable_checks": 4, "followed_checks": 2, "pass_rate": 50,
     "interval": [15, 85], "thin": true, "mean_score": 0.5, "goal_n": 0, "goal_rate": null, "never_violations": 0,
     "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.014, "cost_per_followed_usd": 0.028,
     "unpriced_calls": 0, "partly_priced_calls": 0, "contribution_points": -4.4,
     "prior": {
      "sessions_checked": 1, "followed": 1, "need_attention": 0, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 1, "followed_pct": 100, "need_attention_pct": 0, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 1, "measurable_checks": 1, "followed_checks": 1, "pass_rate": 100,
      "interval": [21, 100], "thin": true, "mean_score": 1, "goal_n": 0, "goal_rate": null, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
      "unpriced_calls": 0, "partly_priced_calls": 0
     }
    }
   }
  },
  {
   "name": "by channel and plan, with ties",
   "ask": {"start": "2026-03-18", "end": "2026-03-18", "by": "channel", "then_by": "attr.plan", "limit": 4},
   "only": ["rows"],
   "answer": {
    "rows": [
     {
      "sessions_checked": 1, "followed": 0, "need_attention": 1, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 1, "followed_pct": 0, "need_attention_pct": 100, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 1, "measurable_checks": 1, "followed_checks": 0, "pass_rate": 0,
      "interval": [0, 79], "thin": true, "mean_score": null, "goal_n": 1, "goal_rate": 100, "never_violations": 1,
      "suppressed": 1, "multi_problem_sessions": 0, "cost_per_session_usd": 0.35, "cost_per_followed_usd": null,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"channel": "chat", "attr.plan": "free"},
      "contribution_points": -0.9,
      "prior": {
       "sessions_checked": 4, "followed": 2, "need_attention": 2, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 4, "followed_pct": 50, "need_attention_pct": 50, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 5, "measurable_checks": 5, "followed_checks": 2, "pass_rate": 40,
       "interval": [8, 84], "thin": true, "mean_score": null, "goal_n": 5, "goal_rate": 80, "never_violations": 3,
       "suppressed": 0, "multi_problem_sessions": 1, "cost_per_session_usd": 0.008413,
       "cost_per_followed_usd": 0.016825, "unpriced_calls": 8, "partly_priced_calls": 1
      }
     },
     {
      "sessions_checked": 1, "followed": 0, "need_attention": 1, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 1, "followed_pct": 0, "need_attention_pct": 100, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 2, "measurable_checks": 2, "followed_checks": 1, "pass_rate": 50,
      "interval": [9, 91], "thin": true, "mean_score": null, "goal_n": 1, "goal_rate": 100, "never_violations": 1,
      "suppressed": 0, "multi_problem_sessions": 1, "cost_per_session_usd": null, "cost_per_followed_usd": null,
      "unpriced_calls": 1, "partly_priced_calls": 0, "key": {"channel": "mail", "attr.plan": "free"},
      "contribution_points": 0.0,
      "prior": {
       "sessions_checked": 0, "followed": 0, "need_attention": 0, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 0, "followed_pct": null, "need_attention_pct": null, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 0, "measurable_checks": 0, "followed_checks": 0, "pass_rate": null,
       "interval": null, "thin": true, "mean_score": null, "goal_n": 0, "goal_rate": null, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
       "unpriced_calls": 0, "partly_priced_calls": 0
      }
     },
     {
      "sessions_checked": 1, "followed": 0, "need_attention": 1, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 1, "followed_pct": 0, "need_attention_pct": 100, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 1, "measurable_checks": 1, "followed_checks": 0, "pass_rate": 0,
      "interval": [0, 79], "thin": true, "mean_score": null, "goal_n": 1, "goal_rate": 100, "never_violations": 1,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.35, "cost_per_followed_usd": null,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"channel": "mail", "attr.plan": "pro"},
      "contribution_points": -7.1,
      "prior": {
       "sessions_checked": 0, "followed": 0, "need_attention": 0, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 0, "followed_pct": null, "need_attention_pct": null, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 0, "measurable_checks": 0, "followed_checks": 0, "pass_rate": null,
       "interval": null, "thin": true, "mean_score": null, "goal_n": 0, "goal_rate": null, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
       "unpriced_calls": 0, "partly_priced_calls": 0
      }
     },
     {
      "sessions_checked": 1, "followed": 0, "need_attention": 1, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 1, "followed_pct": 0, "need_attention_pct": 100, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 2, "measurable_checks": 2, "followed_checks": 1, "pass_rate": 50,
      "interval": [9, 91], "thin": true, "mean_score": null, "goal_n": 1, "goal_rate": 100, "never_violations": 1,
      "suppressed": 0, "multi_problem_sessions": 1, "cost_per_session_usd": null, "cost_per_followed_usd": null,
      "unpriced_calls": 1, "partly_priced_calls": 0, "key": {"channel": "mail", "attr.plan": "trial"},
      "contribution_points": 0.0,
      "prior": {
       "sessions_checked": 0, "followed": 0, "need_attention": 0, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 0, "followed_pct": null, "need_attention_pct": null, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 0, "measurable_checks": 0, "followed_checks": 0, "pass_rate": null,
       "interval": null, "thin": true, "mean_score": null, "goal_n": 0, "goal_rate": null, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
       "unpriced_calls": 0, "partly_priced_calls": 0
      }
     }
    ]
   }
  },
  {
   "name": "by week and release", "ask": {"by": "week", "then_by": "release", "start": "2026-03-08"}, "only": ["rows"],
   "answer": {
    "rows": [
     {
      "sessions_checked": 5, "followed": 4, "need_attention": 1, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 5, "followed_pct": 80, "need_attention_pct": 20, "excluded": 1, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 6, "measurable_checks": 6, "followed_checks": 5, "pass_rate": 83,
      "interval": [44, 97], "thin": true, "mean_score": null, "goal_n": 6, "goal_rate": 83, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.004319, "cost_per_followed_usd": 0.005399,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"week": "2026-03-02", "release": 1},
      "contribution_points": 0.7
     },
     {
      "sessions_checked": 14, "followed": 10, "need_attention": 1, "partial": 2, "not_measurable": 1,
      "measurable_sessions": 13, "followed_pct": 77, "need_attention_pct": 8, "excluded": 1, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 19, "measurable_checks": 17, "followed_checks": 14, "pass_rate": 82,
      "interval": [59, 94], "thin": false, "mean_score": 0.583, "goal_n": 13, "goal_rate": 85, "never_violations": 0,
      "suppressed": 2, "multi_problem_sessions": 1, "cost_per_session_usd": 0.006038, "cost_per_followed_usd": 0.008454,
      "unpriced_calls": 1, "partly_priced_calls": 0, "key": {"week": "2026-03-09", "release": 1},
      "contribution_points": 1.7
     },
     {
      "sessions_checked": 16, "followed": 3, "need_attention": 8, "partial": 5, "not_measurable": 0,
      "measurable_sessions": 16, "followed_pct": 19, "need_attention_pct": 50, "excluded": 2, "in_progress": 4,
      "failed": 2, "unrated": 1, "checks": 22, "measurable_checks": 21, "followed_checks": 5, "pass_rate": 24,
      "interval": [10, 48], "thin": false, "mean_score": 0.4, "goal_n": 18, "goal_rate": 61, "never_violations": 3,
      "suppressed": 3, "multi_problem_sessions": 6, "cost_per_session_usd": 0.2162, "cost_per_followed_usd": 1.153068,
      "unpriced_calls": 4, "partly_priced_calls": 1, "key": {"week": "2026-03-09", "release": 2},
      "contribution_points": -25.2
     },
     {
      "sessions_checked": 1, "followed": 1, "need_attention": 0, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 1, "followed_pct": 100, "need_attention_pct": 0, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 2, "measurable_checks": 1, "followed_checks": 1, "pass_rate": 100,
      "interval": [21, 100], "thin": true, "mean_score": null, "goal_n": 1, "goal_rate": 100, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": null, "cost_per_followed_usd": null,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"week": "2026-03-09", "release": null},
      "contribution_points": 0.5
     }
    ]
   }
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12", "by": "attr.customer", "limit": 3},
   "only": ["rows"],
   "answer": {
    "rows": [
     {
      "sessions_checked": 5, "followed": 1, "need_attention": 3, "partial": 1, "not_measurable": 0,
      "measurable_sessions": 5, "followed_pct": 20, "need_attention_pct": 60, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 15, "measurable_checks": 15, "followed_checks": 3, "pass_rate": 20,
      "interval": [5, 54], "thin": false, "mean_score": null, "goal_n": 15, "goal_rate": 60, "never_violations": 4,
      "suppressed": 0, "multi_problem_sessions": 4, "cost_per_session_usd": 0.0044, "cost_per_followed_usd": 0.022,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"attr.customer": "north"}, "contribution_points": -23.4,
      "prior": {
       "sessions_checked": 2, "followed": 2, "need_attention": 0, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 2, "followed_pct": 100, "need_attention_pct": 0, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 6, "measurable_checks": 6, "followed_checks": 6, "pass_rate": 100,
       "interval": [61, 100], "thin": true, "mean_score": null, "goal_n": 6, "goal_rate": 100, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.003, "cost_per_followed_usd": 0.003,
       "unpriced_calls": 0, "partly_priced_calls": 0
      }
     },
     {
      "sessions_checked": 5, "followed": 1, "need_attention": 3, "partial": 1, "not_measurable": 0,
      "measurable_sessions": 5, "followed_pct": 20, "need_attention_pct": 60, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 15, "measurable_checks": 15, "followed_checks": 4, "pass_rate": 27,
      "interval": [10, 53], "thin": false, "mean_score": null, "goal_n": 15, "goal_rate": 60, "never_violations": 4,
      "suppressed": 0, "multi_problem_sessions": 4, "cost_per_session_usd": 0.0044, "cost_per_followed_usd": 0.022,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"attr.customer": "south"}, "contribution_points": -21.4,
      "prior": {
       "sessions_checked": 2, "followed": 2, "need_attention": 0, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 2, "followed_pct": 100, "need_attention_pct": 0, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 6, "measurable_checks": 6, "followed_checks": 6, "pass_rate": 100,
       "interval": [61, 100], "thin": true, "mean_score": null, "goal_n": 6, "goal_rate": 100, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.003, "cost_per_followed_usd": 0.003,
       "unpriced_calls": 0, "partly_priced_calls": 0
      }
     },
     {
      "sessions_checked": 3, "followed": 3, "need_attention": 0, "partial": 0, "not_measurable": 0,
      "measurable_sessions": 3, "followed_pct": 100, "need_attention_pct": 0, "excluded": 0, "in_progress": 0,
      "failed": 0, "unrated": 0, "checks": 9, "measurable_checks": 9, "followed_checks": 9, "pass_rate": 100,
      "interval": [44, 100], "thin": true, "mean_score": null, "goal_n": 9, "goal_rate": 100, "never_violations": 0,
      "suppressed": 0, "multi_problem_sessions": 0, "cost_per_session_usd": 0.00065, "cost_per_followed_usd": 0.00065,
      "unpriced_calls": 0, "partly_priced_calls": 0, "key": {"attr.customer": "east"}, "contribution_points": 10.9,
      "prior": {
       "sessions_checked": 2, "followed": 1, "need_attention": 1, "partial": 0, "not_measurable": 0,
       "measurable_sessions": 2, "followed_pct": 50, "need_attention_pct": 50, "excluded": 0, "in_progress": 0,
       "failed": 0, "unrated": 0, "checks": 6, "measurable_checks": 6, "followed_checks": 3, "pass_rate": 50,
       "interval": [19, 81], "thin": true, "mean_score": null, "goal_n": 6, "goal_rate": 67, "never_violations": 0,
       "suppressed": 0, "multi_problem_sessions": 1, "cost_per_session_usd": 0.00065, "cost_per_followed_usd": 0.0013,
       "unpriced_calls": 0, "partly_priced_calls": 0
      }
     }
    ]
   }
  }
 ]
}
{% endcall %}
