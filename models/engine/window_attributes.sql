select null::text as name where false
