{{ summed('session_measures', by=['test', 'version_id'], ignoring=['test', 'procedure']) }}
