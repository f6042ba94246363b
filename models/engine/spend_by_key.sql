select * from {{ by_asked_keys('call_measures', columns=spend_metric_measures()) }} as sums
