{{ summed_parts('call_measures', ref('spend_by_key'), ref('spend_keys'), spend_metric_measures()) }}
