{{ summed('check_measures', by=['version_id', 'procedure_id'], ignoring=['procedure']) }}
