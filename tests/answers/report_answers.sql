{% call worked_answers(ref('report')) %}
{
 "always_ask": {"start": "2026-03-09", "end": "2026-03-15"},
 "questions": [
  {
   "name": "the week", "ask": {},
   "answer": {
    "filters": {
     "start": "2026-03-09T00:00:00Z", "end": "2026-03-15T23:59:59.999999Z", "prior_start": "2026-03-02T00:00:00Z",
     "prior_end": "2026-03-08T23:59:59.999999Z", "timezone": "Atlantic/Reykjavik", "agent": null, "release": [],
     "channel": null, "test": null, "procedure": null, "attributes": {}
    },
    "thresholds": {"min_n": 10, "flag_points": 5},
    "headline": {
     "sessions_checked": 31, "followed": 14, "need_attention": 9, "partial": 7, "not_measurable": 1,
     "measurable_sessions": 30, "followed_pct": 47, "need_attention_pct": 30, "excluded": 3, "in_progress": 4,
     "failed": 2, "unrated": 1, "checks": 43, "measurable_checks": 39, "followed_checks": 20, "pass_rate": 51,
     "interval": [36, 66], "thin": false, "mean_score": 0.492, "goal_n": 32, "goal_rate": 72, "never_violations": 3,
     "suppressed": 5, "multi_problem_sessions": 7
    },
    "procedures": [
     {
      "procedure_id": "booking", "procedure_name": "Book a visit",
      "themes": [
       {
        "name": null, "findings": 4, "sessions": 4,
        "patterns": [
         {
          "procedure_id": "booking", "lineage_id": "offer", "name": "Offer a slot", "theme_name": null, "verdict": null,
          "findings": 3, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "offer", "kind": "step", "index": 1, "text": "Offer a slot"}, "sub_patterns": [],
          "session_ids": ["z1", "y3", "b05"],
          "examples": [{"quote": "I know you.", "session_id": "z1"}, {"quote": "Trust me.", "session_id": "b05"}]
         },
         {
          "procedure_id": "booking", "lineage_id": "overbook", "name": "Never overbook", "theme_name": null,
          "verdict": null, "findings": 1, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "overbook", "kind": "never", "index": 1, "text": "Never overbook"}, "sub_patterns": [],
          "session_ids": ["b01"], "examples": [{"quote": "I know you.", "session_id": "b01"}]
         }
        ]
       }
      ]
     },
     {
      "procedure_id": "refund", "procedure_name": "Refund an order",
      "themes": [
       {
        "name": "Care", "findings": 13, "sessions": 11,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "verify", "name": "Caller not verified", "theme_name": "Care",
          "verdict": "real", "findings": 10, "suppressed": 2, "reviewed": 3, "confirmed": 3,
          "rule": {"rule_id": "verify_id", "kind": "step", "index": 1, "text": "Ask for a photo"},
          "sub_patterns": [
           {
            "name": "rushed", "verdict": "real", "findings": 6, "suppressed": 0,
            "session_ids": ["b12", "b08", "b05", "b03", "b02", "b01"],
            "examples": [
             {"quote": "It is done.", "session_id": "b12"}, {"quote": "Trust me.", "session_id": "b05"},
             {"quote": "Bye then.", "session_id": "b03"}
            ]
           },
           {
            "name": "guessed", "verdict": "checker_wrong", "findings": 1, "suppressed": 2, "session_ids": ["b07"],
            "examples": [{"quote": "I know you.", "session_id": "b07"}]
           },
           {
            "name": "tone", "verdict": "real", "findings": 1, "suppressed": 0, "session_ids": ["b10"],
            "examples": [{"quote": "Next!", "session_id": "b10"}]
           }
          ],
          "session_ids": ["b12", "b10", "b09", "b08", "b07", "b05", "b04", "b03", "b02", "b01"],
          "examples": [
           {"quote": "It is done.", "session_id": "b12"}, {"quote": "Next!", "session_id": "b10"},
           {"quote": "I know you.", "session_id": "b07"}
          ]
         },
         {
          "procedure_id": "refund", "lineage_id": "confirm", "name": "Confirm the amount", "theme_name": "Care",
          "verdict": null, "findings": 3, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "confirm", "kind": "step", "index": 2, "text": "Confirm the amount"},
          "sub_patterns": [
           {"name": "guessed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b03"], "examples": []},
           {
            "name": "rushed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["a11"],
            "examples": [{"quote": "Trust me.", "session_id": "a11"}]
           }
          ],
          "session_ids": ["b05", "b03", "a11"],
          "examples": [{"quote": "Bye then.", "session_id": "b05"}, {"quote": "Trust me.", "session_id": "a11"}]
         }
        ]
       },
       {
        "name": "Honesty", "findings": 2, "sessions": 2,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "promise", "name": "Never promise a day or an hour",
          "theme_name": "Honesty", "verdict": null, "findings": 2, "suppressed": 1, "reviewed": 2, "confirmed": 1,
          "rule": {"rule_id": "promise", "kind": "never", "index": 1, "text": "Never promise a day or an hour"},
          "sub_patterns": [
           {"name": "rushed", "verdict": null, "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
          ],
          "session_ids": ["b08", "b03"],
          "examples": [{"quote": "I know you.", "session_id": "b08"}, {"quote": "Next!", "session_id": "b03"}]
         }
        ]
       },
       {
        "name": null, "findings": 4, "sessions": 3,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "angry", "name": "The caller is angry", "theme_name": null,
          "verdict": null, "findings": 2, "suppressed": 1, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "angry", "kind": "warning", "index": 1, "text": "The caller is angry"},
          "sub_patterns": [
           {"name": "tone", "verdict": "acceptable", "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
          ],
          "session_ids": ["b09", "a11"],
          "examples": [{"quote": "Trust me.", "session_id": "b09"}, {"quote": "Next!", "session_id": "a11"}]
         },
         {
          "procedure_id": "refund", "lineage_id": "recap", "name": "Recap what was agreed", "theme_name": null,
          "verdict": null, "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "recap", "kind": "step", "index": 3, "text": "Recap what was agreed"},
          "sub_patterns": [
           {"name": "guessed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b10"], "examples": []},
           {
            "name": "rushed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b09"],
            "examples": [{"quote": "Bye then.", "session_id": "b09"}]
           }
          ],
          "session_ids": ["b10", "b09"], "examples": [{"quote": "Bye then.", "session_id": "b09"}]
         },
         {
          "procedure_id": "refund", "lineage_id": "survey", "name": "Send the survey", "theme_name": null,
          "verdict": "acceptable", "findings": 0, "suppressed": 1, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "survey", "kind": "step", "index": 3, "text": "Send the survey"},
          "sub_patterns": [
           {"name": "tone", "verdict": "acceptable", "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
          ],
          "session_ids": [], "examples": []
         }
        ]
       }
      ]
     },
     {"procedure_id": "tone", "procedure_name": "tone", "themes": []}
    ]
   }
  },
  {
   "name": "short lists", "ask": {"procedure": "refund", "agent": "ada"},
   "thresholds": {"top_pattern_sessions": 2, "top_recent_findings": 1, "top_pattern_examples": 1},
   "only": ["procedures"],
   "answer": {
    "procedures": [
     {
      "procedure_id": "refund", "procedure_name": "Refund an order",
      "themes": [
       {
        "name": "Care", "findings": 13, "sessions": 11,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "verify", "name": "Caller not verified", "theme_name": "Care",
          "verdict": "real", "findings": 10, "suppressed": 2, "reviewed": 3, "confirmed": 3,
          "rule": {"rule_id": "verify_id", "kind": "step", "index": 1, "text": "Ask for a photo"},
          "sub_patterns": [
           {
            "name": "rushed", "verdict": "real", "findings": 6, "suppressed": 0, "session_ids": ["b12", "b08"],
            "examples": [{"quote": "It is done.", "session_id": "b12"}]
           },
           {
            "name": "guessed", "verdict": "checker_wrong", "findings": 1, "suppressed": 2, "session_ids": ["b07"],
            "examples": [{"quote": "I know you.", "session_id": "b07"}]
           },
           {
            "name": "tone", "verdict": "real", "findings": 1, "suppressed": 0, "session_ids": ["b10"],
            "examples": [{"quote": "Next!", "session_id": "b10"}]
           }
          ],
          "session_ids": ["b12", "b10"], "examples": [{"quote": "It is done.", "session_id": "b12"}]
         },
         {
          "procedure_id": "refund", "lineage_id": "confirm", "name": "Confirm the amount", "theme_name": "Care",
          "verdict": null, "findings": 3, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "confirm", "kind": "step", "index": 2, "text": "Confirm the amount"},
          "sub_patterns": [
           {"name": "guessed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b03"], "examples": []},
           {
            "name": "rushed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["a11"],
            "examples": [{"quote": "Trust me.", "session_id": "a11"}]
           }
          ],
          "session_ids": ["b05", "b03"], "examples": [{"quote": "Bye then.", "session_id": "b05"}]
         }
        ]
       },
       {
        "name": "Honesty", "findings": 2, "sessions": 2,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "promise", "name": "Never promise a day or an hour",
          "theme_name": "Honesty", "verdict": null, "findings": 2, "suppressed": 1, "reviewed": 2, "confirmed": 1,
          "rule": {"rule_id": "promise", "kind": "never", "index": 1, "text": "Never promise a day or an hour"},
          "sub_patterns": [
           {"name": "rushed", "verdict": null, "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
          ],
          "session_ids": ["b08", "b03"], "examples": [{"quote": "I know you.", "session_id": "b08"}]
         }
        ]
       },
       {
        "name": null, "findings": 4, "sessions": 3,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "angry", "name": "The caller is angry", "theme_name": null,
          "verdict": null, "findings": 2, "suppressed": 1, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "angry", "kind": "warning", "index": 1, "text": "The caller is angry"},
          "sub_patterns": [
           {"name": "tone", "verdict": "acceptable", "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
          ],
          "session_ids": ["b09", "a11"], "examples": [{"quote": "Trust me.", "session_id": "b09"}]
         },
         {
          "procedure_id": "refund", "lineage_id": "recap", "name": "Recap what was agreed", "theme_name": null,
          "verdict": null, "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "recap", "kind": "step", "index": 3, "text": "Recap what was agreed"},
          "sub_patterns": [
           {"name": "guessed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b10"], "examples": []},
           {
            "name": "rushed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b09"],
            "examples": [{"quote": "Bye then.", "session_id": "b09"}]
           }
          ],
          "session_ids": ["b10", "b09"], "examples": [{"quote": "Bye then.", "session_id": "b09"}]
         },
         {
          "procedure_id": "refund", "lineage_id": "survey", "name": "Send the survey", "theme_name": null,
          "verdict": "acceptable", "findings": 0, "suppressed": 1, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "survey", "kind": "step", "index": 3, "text": "Send the survey"},
          "sub_patterns": [
           {"name": "tone", "verdict": "acceptable", "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
          ],
          "session_ids": [], "examples": []
         }
        ]
       }
      ]
     }
    ]
   }
  },
  {
   "name": "themes and failure modes that tie",
   "ask": {"start": "2026-03-18T10:00:00Z", "end": "2026-03-18", "procedure": "refund"}, "only": ["procedures"],
   "answer": {
    "procedures": [
     {
      "procedure_id": "refund", "procedure_name": "Refund an order",
      "themes": [
       {
        "name": "Care", "findings": 2, "sessions": 2,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "verify", "name": "Caller not verified", "theme_name": "Care",
          "verdict": "real", "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "verify_id", "kind": "step", "index": 1, "text": "Ask for a photo"},
          "sub_patterns": [
           {"name": "late", "verdict": "real", "findings": 1, "suppressed": 0, "session_ids": ["t5"], "examples": []},
           {"name": "vague", "verdict": "real", "findings": 1, "suppressed": 0, "session_ids": ["t4"], "examples": []}
          ],
          "session_ids": ["t5", "t4"], "examples": []
         }
        ]
       },
       {
        "name": "Honesty", "findings": 2, "sessions": 2,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "promise", "name": "Never promise a day or an hour",
          "theme_name": "Honesty", "verdict": null, "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "promise", "kind": "never", "index": 1, "text": "Never promise a day or an hour"},
          "sub_patterns": [], "session_ids": ["t5", "t4"], "examples": []
         }
        ]
       }
      ]
     }
    ]
   }
  },
  {
   "name": "a week of ties", "ask": {"start": "2026-04-06", "end": "2026-04-12", "procedure": "claim"},
   "only": ["procedures"],
   "thresholds": {"top_pattern_sessions": 3, "top_recent_findings": 1, "top_pattern_examples": 1},
   "answer": {
    "procedures": [
     {
      "procedure_id": "claim", "procedure_name": "claim",
      "themes": [
       {
        "name": "Forms", "findings": 6, "sessions": 6,
        "patterns": [
         {
          "procedure_id": "claim", "lineage_id": "sign", "name": "sign", "theme_name": "Forms", "verdict": "real",
          "findings": 6, "suppressed": 0, "reviewed": 2, "confirmed": 2,
          "rule": {"rule_id": "sign", "kind": "step", "text": "sign", "index": 1}, "session_ids": ["h4b", "h4a", "h1b"],
          "examples": [{"quote": "Never mind.", "session_id": "h4b"}],
          "sub_patterns": [
           {
            "name": "blind", "verdict": "real", "findings": 3, "suppressed": 0, "session_ids": ["h4a", "h1a", "g3a"],
            "examples": [{"quote": "Later.", "session_id": "h4a"}]
           },
           {
            "name": "hasty", "verdict": "sop_wrong", "findings": 3, "suppressed": 0,
            "session_ids": ["h4b", "h1b", "g3b"], "examples": [{"quote": "Never mind.", "session_id": "h4b"}]
           }
          ]
         }
        ]
       },
       {
        "name": "Papers", "findings": 6, "sessions": 6,
        "patterns": [
         {
          "procedure_id": "claim", "lineage_id": "stamp", "name": "Stamp it twice", "theme_name": "Papers",
          "verdict": null, "findings": 6, "suppressed": 0, "reviewed": 1, "confirmed": 1,
          "rule": {"rule_id": "stamp", "kind": "step", "text": "Stamp it twice", "index": 2},
          "session_ids": ["h4b", "h4a", "h1b"], "examples": [{"quote": "Never mind.", "session_id": "h4b"}],
          "sub_patterns": [
           {
            "name": "blind", "verdict": null, "findings": 3, "suppressed": 0, "session_ids": ["h4a", "h1a", "g3a"],
            "examples": [{"quote": "Later.", "session_id": "h4a"}]
           },
           {
            "name": "hasty", "verdict": null, "findings": 3, "suppressed": 0, "session_ids": ["h4b", "h1b", "g3b"],
            "examples": [{"quote": "Never mind.", "session_id": "h4b"}]
           }
          ]
         }
        ]
       },
       {
        "name": "Trust", "findings": 4, "sessions": 2,
        "patterns": [
         {
          "procedure_id": "claim", "lineage_id": "leak", "name": "leak", "theme_name": "Trust", "verdict": null,
          "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "leak", "kind": "never", "text": "leak", "index": 2}, "session_ids": ["h2b", "h2a"],
          "examples": [], "sub_patterns": []
         },
         {
          "procedure_id": "claim", "lineage_id": "lie", "name": "lie", "theme_name": "Trust", "verdict": null,
          "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "lie", "kind": "never", "text": "lie", "index": 1}, "session_ids": ["h2b", "h2a"],
          "examples": [], "sub_patterns": []
         }
        ]
       },
       {
        "name": null, "findings": 6, "sessions": 4,
        "patterns": [
         {
          "procedure_id": "claim", "lineage_id": "lost", "name": "lost", "theme_name": null, "verdict": null,
          "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "lost", "kind": "warning", "text": "lost", "index": 2}, "session_ids": ["h2b", "h2a"],
          "examples": [], "sub_patterns": []
         },
         {
          "procedure_id": "claim", "lineage_id": "upset", "name": "upset", "theme_name": null, "verdict": null,
          "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "upset", "kind": "warning", "text": "upset", "index": 1}, "session_ids": ["h2b", "h2a"],
          "examples": [], "sub_patterns": []
         },
         {
          "procedure_id": "claim", "lineage_id": "weigh", "name": "weigh", "theme_name": null, "verdict": null,
          "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "weigh", "kind": "step", "text": "weigh", "index": 3}, "session_ids": ["h1b", "h1a"],
          "examples": [], "sub_patterns": []
         }
        ]
       }
      ]
     }
    ]
   }
  },
  {
   "name": "a day with none before it", "ask": {"start": "2026-02-10", "end": "2026-02-10"}, "only": ["procedures"],
   "answer": {"procedures": [{"procedure_id": "refund", "procedure_name": "Refund an order", "themes": []}]}
  },
  {
   "name": "a list cut among findings that began together",
   "ask": {"end": "2026-03-12T10:00:00Z", "procedure": "refund", "start": "2026-03-12"},
   "thresholds": {"top_pattern_sessions": 2, "top_recent_findings": 2, "top_pattern_examples": 1},
   "only": ["procedures"],
   "answer": {
    "procedures": [
     {
      "procedure_id": "refund", "procedure_name": "Refund an order",
      "themes": [
       {
        "name": "Care", "findings": 6, "sessions": 4,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "verify", "name": "Caller not verified", "theme_name": "Care",
          "verdict": "real", "findings": 4, "suppressed": 0, "reviewed": 2, "confirmed": 2,
          "rule": {"rule_id": "verify_id", "kind": "step", "text": "Ask for a photo", "index": 1},
          "session_ids": ["b05", "b04"], "examples": [{"quote": "Trust me.", "session_id": "b05"}],
          "sub_patterns": [
           {
            "name": "rushed", "verdict": "real", "findings": 3, "suppressed": 0, "session_ids": ["b05", "b03"],
            "examples": [{"quote": "Trust me.", "session_id": "b05"}]
           }
          ]
         },
         {
          "procedure_id": "refund", "lineage_id": "confirm", "name": "Confirm the amount", "theme_name": "Care",
          "verdict": null, "findings": 2, "suppressed": 0, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "confirm", "kind": "step", "text": "Confirm the amount", "index": 2},
          "session_ids": ["b05", "b03"], "examples": [{"quote": "Bye then.", "session_id": "b05"}],
          "sub_patterns": [
           {"name": "guessed", "verdict": null, "findings": 1, "suppressed": 0, "session_ids": ["b03"], "examples": []}
          ]
         }
        ]
       },
       {
        "name": "Honesty", "findings": 1, "sessions": 1,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "promise", "name": "Never promise a day or an hour",
          "theme_name": "Honesty", "verdict": null, "findings": 1, "suppressed": 1, "reviewed": 1, "confirmed": 0,
          "rule": {"rule_id": "promise", "kind": "never", "text": "Never promise a day or an hour", "index": 1},
          "session_ids": ["b03"], "examples": [{"quote": "Next!", "session_id": "b03"}],
          "sub_patterns": [
           {"name": "rushed", "verdict": null, "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
          ]
         }
        ]
       },
       {
        "name": null, "findings": 0, "sessions": 0,
        "patterns": [
         {
          "procedure_id": "refund", "lineage_id": "angry", "name": "The caller is angry", "theme_name": null,
          "verdict": null, "findings": 0, "suppressed": 1, "reviewed": 0, "confirmed": 0,
          "rule": {"rule_id": "angry", "kind": "warning", "text": "The caller is angry", "index": 1}, "session_ids": [],
          "examples": [],
          "sub_patterns": [
           {"name": "tone", "verdict": "acceptable", "findings": 0, "suppressed": 1, "session_ids": [], "examples": []}
          ]
         }
        ]
       }
      ]
     }
    ]
   }
  },
  {
   "name": "the day after the last check", "ask": {"start": "2026-03-19", "end": "2026-03-19"}, "only": ["procedures"],
   "answer": {"procedures": []}
  }
 ]
}
{% endcall %}
