with sums as (
    {{ summed('call_measures', where=is_asked_kind_of_call(), columns=['records']) }}
)

select case
    when {{ param('session_id') }} is null then (select {{ total('records') }} from sums)
    else (select count(*) from {{ in_session('call_measures') }} as calls where {{ is_searched_call() }})
end as total
