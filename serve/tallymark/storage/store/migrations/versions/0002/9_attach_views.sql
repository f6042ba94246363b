-- A view that read a column which is gone stays detached, until the next build replaces it.
do $$
declare
    detached record;
begin
    for detached in select * from tallymark_raw.detached_views loop
        begin
            execute format(
                'create or replace view %s%s as select %s from (%s) as attached',
                detached.name, detached.options, detached.columns, detached.definition
            );
        exception when undefined_column or undefined_table then
            null;
        end;
    end loop;
end
$$;

drop table tallymark_raw.detached_views;
