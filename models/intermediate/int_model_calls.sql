{{ with_costs(ref('int_real_calls')) }}
