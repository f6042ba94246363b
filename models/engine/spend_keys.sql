{{ ranked_keys(ref('spend_by_key'), 'cost_usd', 'true') }}
