{{ newest_in_request('int_call_timings', '5 * ' ~ threshold('few_values'), newest_first('call_measures'), 'called_at') }}
