-- Another tracer's span of the same request can be in another trace.
drop index tallymark_raw.spans_by_output;
create index spans_by_output on tallymark_raw.spans (
    workspace, (coalesce((facts #> '{usage,output}')::bigint, 0)), ((facts #> '{usage,end}')::bigint),
    ((facts #> '{usage,scope}')::bigint)
) where facts -> 'usage' is not null;
