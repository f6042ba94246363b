-- What was worked out for a span with usage, so that a new span need not read its whole trace. Null until then.
alter table tallymark_raw.spans add standing jsonb;

create index spans_by_parent on tallymark_raw.spans (workspace, trace_id, parent_span_id)
where parent_span_id is not null;

-- The two ways to find another tracer's span of the same request.
create index spans_by_response on tallymark_raw.spans (
    workspace, ((facts #> '{usage,response}')::bigint), ((facts #> '{usage,end}')::bigint)
) where facts #> '{usage,response}' is not null;
create index spans_by_output on tallymark_raw.spans (
    workspace, trace_id, (coalesce((facts #> '{usage,output}')::bigint, 0)), ((facts #> '{usage,scope}')::bigint),
    ((facts #> '{usage,end}')::bigint)
) where facts -> 'usage' is not null;
