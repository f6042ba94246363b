{{ summed('check_measures', by=['procedure_id'], periods=ref('both_periods')) }}
