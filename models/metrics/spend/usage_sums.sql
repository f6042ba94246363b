{{ summed(
    'call_measures',
    by=['purpose', 'model', 'has_session', 'is_shadow', 'price_entry', 'price_source'],
    periods=ref('usage_periods'),
    columns=spend_measures() + ['reported_calls', 'suspect_calls', 'last_at'],
) }}
