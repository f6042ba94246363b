select * from {{ ref('window_period') }}
union all
select 'prior', null, tstzrange(prior_first_at, prior_last_at + interval '1 microsecond') from {{ ref('request') }}
