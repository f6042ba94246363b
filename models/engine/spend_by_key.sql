select * from {{ by_asked_keys('call_measures') }} as sums
