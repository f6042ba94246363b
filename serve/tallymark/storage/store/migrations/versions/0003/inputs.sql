-- How long the input says that its table keeps rows.
alter table tallymark_raw.inputs add source_keeps text;

-- The source no longer has the row.
alter table tallymark_raw.input_rows rename is_purged to is_missing;
-- When to judge whether a missing row was erased. Null for one whose record stays in any case, as all do so far.
alter table tallymark_raw.input_rows add judge_at timestamptz;
create index input_rows_to_judge on tallymark_raw.input_rows (workspace, input, judge_at) where judge_at is not null;
-- Its record was replaced or deleted another way, so the row is not stored again until it changes.
alter table tallymark_raw.input_rows add is_replaced boolean not null default false;

-- The records that stay without a row.
alter table tallymark_raw.input_days rename purged_keys to kept_keys;
update tallymark_raw.input_days as days set kept_keys = (
    select count(*) from tallymark_raw.input_rows as entries
    where entries.workspace = days.workspace and entries.input = days.input and entries.day = days.day
        and entries.is_missing and entries.is_stored
)
where kept_keys > 0;
-- A hash of the SQL by which the day was last read whole.
alter table tallymark_raw.input_days add model_hash bigint;

-- The time in a text, or null. PostgreSQL 15 has no other way to try a cast.
create function tallymark_raw.time_in(written text) returns timestamptz language plpgsql stable strict as $$
begin
    if written ~ '^\d{9,14}(\.\d+)?$' then
        return to_timestamp(written::numeric / case when written::numeric < 1e11 then 1 else 1e3 end);
    end if;
    -- Not `now` or `yesterday`, which would be another time at each reading.
    return case when written ~ '^\s*\d' then written::timestamptz end;
exception when data_exception then
    return null;
end
$$;
