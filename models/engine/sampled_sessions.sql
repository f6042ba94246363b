{{ newest_in_request('stg_sessions', '20 * ' ~ threshold('few_values'), newest_first('session_measures')) }}
