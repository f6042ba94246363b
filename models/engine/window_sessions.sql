{{ summed(
    'session_measures', by=['release'], periods=ref('both_periods'), ignoring=['procedure'],
    columns=summed_columns('session_measures') + ['first_at']
) }}
