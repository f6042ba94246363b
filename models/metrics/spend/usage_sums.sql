{{ summed(
    'call_measures',
    by=['purpose', 'model', 'is_shadow', 'price_entry', 'price_source'],
    columns=spend_measures() + [
        'reported_calls', 'suspect_calls', 'session_cost_usd', 'session_unpriced_calls', 'session_partly_priced_calls', 'last_at'
    ],
) }}
