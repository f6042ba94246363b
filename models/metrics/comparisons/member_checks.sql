{{ summed_by_member('check_measures', by=['procedure_id'], columns=[
    'checks', 'measurable', 'followed', 'goal_n', 'goals_reached', 'scored', 'score', 'failed', 'unrated',
    'rated_sessions', 'measurable_sessions', 'followed_sessions', 'check_couples', 'followed_couples', 'unfollowed_couples',
]) }}
