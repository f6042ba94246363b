-- What this schema has stored of the newest 30 days of real data adds up to what each measure's view gives.
{{ config(tags=['stored_records']) }}

select * from {{ ref('measures_unlike_their_views') }}
where {{ execute and run_query('select 1 from ' ~ engine_relation('rollup_state') ~ ' limit 1') | length > 0 }}
