{% call worked_answers(ref('model_prices')) %}
{
 "deployment": {
  "model_prices": {"wren": [9, 9], "lark": [0.25, 1]}, "model_roles": {"check": "heron", "route": "lark"}
 },
 "questions": [
  {
   "name": "a workspace's", "ask": {},
   "answer": {
    "prices": [
     {
      "model": "heron", "input_per_m": 2, "output_per_m": 10, "cache_read_per_m": 0.2, "cache_write_per_m": 2.5,
      "extra_prices": {"web_searches": 10}, "source": "workspace", "price_entry": "heron",
      "effective_from": "2026-03-10",
      "tiers": [
       {
        "above": 5000, "input_per_m": 4, "output_per_m": 20, "cache_read_per_m": 0.4, "cache_write_per_m": 4,
        "extra_prices": {"web_searches": 10}
       }
      ],
      "service_tiers": [
       {
        "model": "heron", "service_tier": "batch", "price_entry": "heron", "source": "workspace",
        "effective_from": null, "input_per_m": 1, "output_per_m": 5, "cache_read_per_m": 1, "cache_write_per_m": 1,
        "extra_prices": {}, "tiers": []
       }
      ]
     },
     {
      "model": "lark", "input_per_m": 0.25, "output_per_m": 1, "cache_read_per_m": 0.25, "cache_write_per_m": 0.25,
      "extra_prices": {}, "source": "env", "price_entry": "lark", "effective_from": null, "tiers": [],
      "service_tiers": []
     },
     {
      "model": "wren", "input_per_m": 0.5, "output_per_m": 1.5, "cache_read_per_m": 0.5, "cache_write_per_m": 0.5,
      "extra_prices": {}, "source": "workspace", "price_entry": "wren", "effective_from": null, "tiers": [],
      "service_tiers": []
     }
    ],
    "roles": [
     {
      "role": "check", "model": "wren", "input_per_m": 0.5, "output_per_m": 1.5, "cache_read_per_m": 0.5,
      "cache_write_per_m": 0.5, "extra_prices": {}, "price_entry": "wren", "price_source": "workspace"
     },
     {
      "role": "route", "model": "lark", "input_per_m": 0.25, "output_per_m": 1, "cache_read_per_m": 0.25,
      "cache_write_per_m": 0.25, "extra_prices": {}, "price_entry": "lark", "price_source": "env"
     },
     {
      "role": "summary", "model": "owl", "input_per_m": null, "output_per_m": null, "cache_read_per_m": null,
      "cache_write_per_m": null, "extra_prices": {}, "price_entry": null, "price_source": null
     }
    ]
   }
  },
  {
   "name": "before a price changed", "ask": {"today": "2026-03-09"}, "only": ["prices"],
   "answer": {
    "prices": [
     {
      "model": "heron", "input_per_m": 3, "output_per_m": 15, "cache_read_per_m": 0.3, "cache_write_per_m": 3.75,
      "extra_prices": {}, "source": "workspace", "price_entry": "heron", "effective_from": null, "tiers": [],
      "service_tiers": [
       {
        "model": "heron", "service_tier": "batch", "price_entry": "heron", "source": "workspace",
        "effective_from": null, "input_per_m": 1, "output_per_m": 5, "cache_read_per_m": 1, "cache_write_per_m": 1,
        "extra_prices": {}, "tiers": []
       }
      ]
     },
     {
      "model": "lark", "input_per_m": 0.25, "output_per_m": 1, "cache_read_per_m": 0.25, "cache_write_per_m": 0.25,
      "extra_prices": {}, "source": "env", "price_entry": "lark", "effective_from": null, "tiers": [],
      "service_tiers": []
     },
     {
      "model": "wren", "input_per_m": 0.5, "output_per_m": 1.5, "cache_read_per_m": 0.5, "cache_write_per_m": 0.5,
      "extra_prices": {}, "source": "workspace", "price_entry": "wren", "effective_from": null, "tiers": [],
      "service_tiers": []
     }
    ]
   }
  },
  {
   "name": "the deployment's", "ask": {"workspace": ""},
   "answer": {
    "prices": [
     {
      "model": "lark", "input_per_m": 0.25, "output_per_m": 1, "cache_read_per_m": 0.25, "cache_write_per_m": 0.25,
      "extra_prices": {}, "source": "env", "price_entry": "lark", "effective_from": null, "tiers": [],
      "service_tiers": []
     },
     {
      "model": "wren", "input_per_m": 9, "output_per_m": 9, "cache_read_per_m": 9, "cache_write_per_m": 9,
      "extra_prices": {}, "source": "env", "price_entry": "wren", "effective_from": null, "tiers": [],
      "service_tiers": []
     }
    ],
    "roles": [
     {
      "role": "check", "model": "heron", "input_per_m": null, "output_per_m": null, "cache_read_per_m": null,
      "cache_write_per_m": null, "extra_prices": {}, "price_entry": null, "price_source": null
     },
     {
      "role": "route", "model": "lark", "input_per_m": 0.25, "output_per_m": 1, "cache_read_per_m": 0.25,
      "cache_write_per_m": 0.25, "extra_prices": {}, "price_entry": "lark", "price_source": "env"
     }
    ]
   }
  }
 ]
}
{% endcall %}
