-- A column that a view reads cannot be changed, and dropping the view would drop its grants and all that is built
-- on it. So each of our views of the raw tables is emptied in place, and the last part of this migration puts it back.
create table tallymark_raw.detached_views as
select
    oid::regclass::text as name,
    coalesce(' with (' || array_to_string(reloptions, ', ') || ')', '') as options,
    rtrim(pg_get_viewdef(oid), ';') as definition,
    (
        select string_agg(format(
            '%1$I::%2$s%3$s as %1$I', attname, format_type(atttypid, atttypmod),
            ' collate ' || nullif(attcollation, 0)::regcollation::text
        ), ', ' order by attnum)
        from pg_attribute where attrelid = pg_class.oid
    ) as columns,
    (
        select string_agg(format('null as %I', attname), ', ')
        from pg_attribute where attrelid = pg_class.oid
    ) as nulls
from pg_class
where relkind = 'v' and pg_has_role(relowner, 'usage') and oid in (
    select ev_class from pg_rewrite
    inner join pg_depend on pg_rewrite.oid = objid and classid = 'pg_rewrite'::regclass
    inner join pg_class as raw on raw.oid = refobjid
    where raw.relnamespace = 'tallymark_raw'::regnamespace
);

do $$
declare
    detached record;
begin
    for detached in select * from tallymark_raw.detached_views loop
        -- The condition fails when it is read, with its text in the error.
        execute format(
            'create or replace view %s as select %s from (select %s) as nothing where (%L || left(now()::text, 0))::boolean',
            detached.name, detached.columns, detached.nulls, 'Tallymark was upgraded: run tallymark build'
        );
    end loop;
end
$$;
