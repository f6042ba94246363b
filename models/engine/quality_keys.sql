{{ ranked_keys(ref('quality_by_key'), per_session('rated_sessions', 'checks', is_of_one_procedure()), 'checks > 0') }}
