-- How the reading of each input of the live build is going.
create table tallymark_raw.inputs (
    input text collate "C" primary key,
    kind text not null,
    read_at timestamptz,
    fully_read_at timestamptz,
    problem text,
    ignored_columns text[] not null default '{}'
);

-- Each key of an input as it was last read, on each day that had it. A row without a time has the day 1970-01-01.
create table tallymark_raw.input_rows (
    workspace text collate "C" not null,
    key_hash bigint not null,
    row_time timestamptz,
    day date not null,
    -- Whether the stored record came from this row.
    is_stored boolean not null,
    -- The source has purged it, and its record stays.
    is_purged boolean not null,
    input text collate "C" not null,
    kind text collate "C" not null,
    key text collate "C" not null,
    digest numeric not null,
    refusal text,
    primary key (workspace, key_hash, input, day)
);
create index input_rows_by_day on tallymark_raw.input_rows (workspace, input, day);
create index input_rows_refused on tallymark_raw.input_rows (workspace, input, day) where refusal is not null;

-- The sums of the rows above, less the purged ones' digests. A day whose sum in the source differs is read again.
create table tallymark_raw.input_days (
    workspace text collate "C" not null,
    input text collate "C" not null,
    day date not null,
    kind text collate "C" not null,
    keys bigint not null,
    purged_keys bigint not null,
    checksum numeric not null,
    primary key (workspace, input, day)
);

-- What was deleted or pruned here, which no input may bring back. A session is named by a hash of its id.
create table tallymark_raw.deleted_sessions (
    workspace text collate "C" not null,
    key_hash bigint not null,
    primary key (workspace, key_hash)
);
create table tallymark_raw.removals (
    workspace text collate "C" primary key,
    removed_before timestamptz not null
);
