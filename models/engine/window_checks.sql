{{ summed('check_measures', by=['procedure_id'], periods=ref('trend_periods')) }}
