{{ summed('repricing_measures', by=[
    'purpose', 'model', 'has_session', 'is_priced', 'has_price', 'is_uncounted', 'size_band'
]) }}
