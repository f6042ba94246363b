-- The history of people's own judgements of checks. A null withdraws the one before.
create table tallymark_raw.audits (
    workspace text collate "C" not null,
    session_id text collate "C" not null,
    procedure_id text collate "C" not null,
    passed boolean,
    note text,
    reviewer text,
    sequence bigint not null,
    received_at timestamptz not null default now(),
    primary key (workspace, session_id, procedure_id, sequence)
);

-- Whether an audit is in force, so that a window's few audited checks are found without reading the rest.
alter table tallymark_raw.checks add has_audit boolean not null default false;
create index checks_with_an_audit on tallymark_raw.checks (workspace, day, started_at) where has_audit;

-- One check in 64, at random. The audit queue begins with these, and seldom needs more.
create index checks_drawn_first on tallymark_raw.checks (workspace, day, started_at)
where hashtextextended(session_id || ' ' || procedure_id, 0) % 64 = 0;
