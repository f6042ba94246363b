select
    version_id,
    test,
    sessions,
    untagged_sessions as untagged,
    first_at,
    last_at
from ({{ summed('session_measures', by=['test', 'version_id'], ignoring=['test']) }}) as sums
