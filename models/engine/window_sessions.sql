{{ summed('session_measures', by=['release'], periods=ref('both_periods')) }}
