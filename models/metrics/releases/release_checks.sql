{{ summed('check_measures', by=['release', 'procedure_id']) }}
