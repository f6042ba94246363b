-- When each write of the last minutes arrived, and four bytes of hash for each record that it stored or deleted.
create table tallymark_raw.recent_writes (
    workspace text collate "C" not null,
    arrived_at timestamptz not null,
    key_hashes bytea not null
);
create index recent_writes_by_time on tallymark_raw.recent_writes (workspace, arrived_at);
-- It has no key, and Citus moves a shard by logical replication.
alter table tallymark_raw.recent_writes replica identity full;

-- Tells this database's backups from another's. A restore takes over the backup's.
alter table tallymark_raw.deployment add founded_at timestamptz;
update tallymark_raw.deployment set founded_at = now();

-- A restore leaves this table alone, and brings back no token that it names.
create table tallymark_raw.revoked_tokens (token_hash bytea primary key);

create index sessions_by_config on tallymark_raw.sessions (workspace, config_key) where config_key is not null;

-- Format 0001 kept what only deleted or replaced records had used.
delete from tallymark_raw.configs
where not exists (
    select from tallymark_raw.sessions
    where sessions.workspace = configs.workspace and sessions.config_key = configs.config_key
);
delete from tallymark_raw.wordings
where not exists (
    select from tallymark_raw.wording_runs as runs
    where runs.workspace = wordings.workspace and runs.wording_key = wordings.wording_key
);
delete from tallymark_raw.models
where not exists (
    select from tallymark_raw.model_calls as calls where calls.workspace = models.workspace and calls.model = models.model
);

-- The rollups of format 0001 are never read again, and no later deletion would reach those that `tallymark dbt` made.
do $$
declare
    rollup regclass;
begin
    for rollup in
        select attrelid from pg_attribute inner join pg_class on attrelid = pg_class.oid
        where relkind = 'r' and starts_with(relname, 'daily_') and attname = 'level' and pg_has_role(relowner, 'usage')
            and relnamespace in (select relnamespace from pg_class where relname = 'stg_days')
    loop
        execute format('truncate %s', rollup);
    end loop;
end
$$;
