-- Names sort by code point, whatever the database's locale: hence collate "C".
-- A *_key is a 64-bit hash of the columns it stands for, where those could be too long to index.
-- `day` is the UTC day. A child row carries its session's, so that a filter on one day reaches both sides of a join.

create table tallymark_raw.workspaces (
    workspace text collate "C" primary key,
    created_at timestamptz not null default now(),
    last_sequence bigint not null default 0,
    -- A stamp is a random token, drawn anew by each write that could change a daily count.
    verdicts_stamp text not null default '',
    patterns_stamp text not null default '',
    prices_stamp text not null default ''
);

create table tallymark_raw.days (
    workspace text collate "C" not null,
    day date not null,
    sessions_stamp text,
    calls_stamp text,
    primary key (workspace, day)
);

create table tallymark_raw.sessions (
    workspace text collate "C" not null,
    session_id text collate "C" not null,
    day date not null,
    started_at timestamptz not null,
    ended_at timestamptz,
    config_key bigint,
    status text collate "C" not null,
    agent text collate "C",
    release text collate "C",
    channel text collate "C",
    test text collate "C",
    version_id text collate "C" not null,
    config_hash text collate "C",
    primary key (workspace, session_id)
);
create index sessions_by_time on tallymark_raw.sessions (workspace, day, started_at);

create table tallymark_raw.configs (
    workspace text collate "C" not null,
    config_key bigint not null,
    config jsonb not null,
    primary key (workspace, config_key)
);

create table tallymark_raw.checks (
    workspace text collate "C" not null,
    session_id text collate "C" not null,
    day date not null,
    started_at timestamptz not null,
    session_status text collate "C" not null,
    agent text collate "C",
    release text collate "C",
    channel text collate "C",
    test text collate "C",
    version_id text collate "C" not null,
    procedure_id text collate "C" not null,
    applicable boolean not null,
    excluded_reason text collate "C",
    goal_reached boolean,
    result text collate "C",
    steps smallint not null,
    never_rules smallint not null,
    skipped smallint not null,
    skipped_required smallint not null,
    out_of_order smallint not null,
    not_reached smallint not null,
    not_applicable smallint not null,
    violated smallint not null,
    unheeded smallint not null,
    -- The rule results, as three vectors of one length. A status is a letter; a capital marks a required step.
    statuses text collate "C" not null,
    wording_keys bigint[] not null,
    indexes smallint[] not null,
    procedure_name text collate "C",
    primary key (workspace, session_id, procedure_id)
);
create index checks_by_time on tallymark_raw.checks (workspace, day, started_at);

create table tallymark_raw.wordings (
    workspace text collate "C" not null,
    wording_key bigint not null,
    procedure_id text collate "C" not null,
    rule_id text collate "C" not null,
    text text collate "C",
    primary key (workspace, wording_key)
);

create table tallymark_raw.findings (
    workspace text collate "C" not null,
    session_id text collate "C" not null,
    day date not null,
    started_at timestamptz not null,
    session_status text collate "C" not null,
    agent text collate "C",
    release text collate "C",
    channel text collate "C",
    test text collate "C",
    version_id text collate "C" not null,
    procedure_id text collate "C" not null,
    applicable boolean not null,
    excluded_reason text collate "C",
    wording_key bigint not null,
    rule_id text collate "C" not null,
    status text collate "C" not null,
    required boolean not null,
    failure_mode text collate "C",
    reason text,
    evidence json,
    primary key (workspace, session_id, wording_key)
);
create index findings_by_time on tallymark_raw.findings (workspace, day, started_at);
create index findings_by_pattern on tallymark_raw.findings (workspace, wording_key, coalesce(failure_mode, ''), started_at);

-- Three tallies of what sessions ran, so that no question about "ever" scans history.
create table tallymark_raw.version_runs (
    workspace text collate "C" not null,
    run_key bigint not null,
    version_id text collate "C" not null,
    agent text collate "C",
    release text collate "C",
    config_hash text collate "C",
    test text collate "C",
    runs bigint not null,
    first_at timestamptz not null,
    first_session_id text collate "C" not null,
    last_at timestamptz not null,
    last_session_id text collate "C" not null,
    primary key (workspace, run_key)
);

create table tallymark_raw.procedure_runs (
    workspace text collate "C" not null,
    run_key bigint not null,
    procedure_id text collate "C" not null,
    procedure_name text collate "C",
    runs bigint not null,
    first_at timestamptz not null,
    first_session_id text collate "C" not null,
    last_at timestamptz not null,
    last_session_id text collate "C" not null,
    primary key (workspace, run_key)
);

create table tallymark_raw.wording_runs (
    workspace text collate "C" not null,
    run_key bigint not null,
    wording_key bigint not null,
    release text collate "C",
    runs bigint not null,
    first_at timestamptz not null,
    first_session_id text collate "C" not null,
    last_at timestamptz not null,
    last_session_id text collate "C" not null,
    primary key (workspace, run_key)
);

-- `sequence` orders a workspace's records as they arrived.
create table tallymark_raw.releases (
    workspace text collate "C" not null,
    release text collate "C" not null,
    first_sequence bigint not null,
    sequence bigint not null,
    primary key (workspace, release)
);

create table tallymark_raw.published_procedures (
    workspace text collate "C" not null,
    release text collate "C" not null,
    procedure_id text collate "C" not null,
    procedure_name text collate "C",
    sequence bigint not null,
    primary key (workspace, release, procedure_id)
);

create table tallymark_raw.published_rules (
    workspace text collate "C" not null,
    release text collate "C" not null,
    rule_key bigint not null,
    procedure_id text collate "C" not null,
    rule_id text collate "C" not null,
    kind text collate "C" not null,
    index smallint not null,
    required boolean not null,
    text text collate "C",
    previous_rule_id text collate "C",
    -- The rule that this one was found to reword, when the release was published.
    similar_rule_id text collate "C",
    similarity real,
    sequence bigint not null,
    primary key (workspace, release, rule_key)
);

create table tallymark_raw.rule_links (
    workspace text collate "C" not null,
    rule_key bigint not null,
    procedure_id text collate "C" not null,
    rule_id text collate "C" not null,
    previous_rule_id text collate "C",
    primary key (workspace, rule_key)
);

-- The links above that were accepted: one per rule, and no cycle.
create table tallymark_raw.accepted_links (
    workspace text collate "C" not null,
    rule_key bigint not null,
    procedure_id text collate "C" not null,
    rule_id text collate "C" not null,
    previous_rule_id text collate "C",
    source text collate "C" not null,
    release text collate "C",
    similarity real,
    primary key (workspace, rule_key)
);

create table tallymark_raw.patterns (
    workspace text collate "C" not null,
    rule_key bigint not null,
    procedure_id text collate "C" not null,
    rule_id text collate "C" not null,
    name text collate "C",
    theme text collate "C",
    sequence bigint not null,
    primary key (workspace, rule_key)
);

create table tallymark_raw.verdicts (
    workspace text collate "C" not null,
    sequence bigint not null,
    procedure_id text collate "C" not null,
    rule_id text collate "C" not null,
    failure_mode text collate "C",
    verdict text collate "C" not null,
    note text,
    reviewer text,
    received_at timestamptz not null default now(),
    primary key (workspace, sequence)
);

create table tallymark_raw.overrides (
    workspace text collate "C" not null,
    session_id text collate "C" not null,
    rule_key bigint not null,
    procedure_id text collate "C" not null,
    rule_id text collate "C" not null,
    correct boolean not null,
    note text,
    reviewer text,
    -- Null until the session arrives.
    day date,
    primary key (workspace, session_id, rule_key)
);
create index overrides_by_day on tallymark_raw.overrides (workspace, day);

create table tallymark_raw.model_calls (
    workspace text collate "C" not null,
    call_id text collate "C" not null,
    day date not null,
    called_at timestamptz not null,
    input_tokens integer,
    output_tokens integer,
    cache_read_tokens integer,
    cache_write_tokens integer,
    is_shadow boolean not null,
    model text collate "C" not null,
    purpose text collate "C" not null,
    session_id text collate "C",
    input_hash text collate "C",
    cost_usd numeric,
    quality_score numeric,
    latency_ms double precision,
    -- Set on calls that came as OpenTelemetry spans.
    trace_id text collate "C",
    span_id text collate "C",
    parent_span_id text collate "C",
    span_facts jsonb,
    primary key (workspace, call_id)
);
create index model_calls_by_time on tallymark_raw.model_calls (workspace, day, called_at);
create index model_calls_by_session on tallymark_raw.model_calls (workspace, session_id, called_at)
where session_id is not null;

-- Every span, with usage or not: a call's wrapper may lie several spans above it.
create table tallymark_raw.spans (
    workspace text collate "C" not null,
    trace_id text collate "C" not null,
    span_id text collate "C" not null,
    parent_span_id text collate "C",
    day date not null,
    facts jsonb,
    primary key (workspace, trace_id, span_id)
);

-- Each model string that a call has named, so that prices are matched once per string.
create table tallymark_raw.models (
    workspace text collate "C" not null,
    model text collate "C" not null,
    primary key (workspace, model)
);

-- A row per entry and tier. The base tier is `above` -1, and "always" is -infinity.
create table tallymark_raw.prices (
    workspace text collate "C" not null,
    entry_key bigint not null,
    above bigint not null,
    model text collate "C" not null,
    effective_from date not null,
    input numeric not null,
    output numeric not null,
    cache_read numeric,
    cache_write numeric,
    primary key (workspace, entry_key, above)
);

create table tallymark_raw.model_roles (
    workspace text collate "C" not null,
    role text collate "C" not null,
    model text collate "C" not null,
    primary key (workspace, role)
);

-- One row: the settings that views need, copied from the environment when the service starts.
create table tallymark_raw.deployment (
    only_row boolean primary key default true check (only_row),
    model_prices jsonb not null default '{}',
    model_roles jsonb not null default '{}'
);
insert into tallymark_raw.deployment default values;

create table tallymark_raw.tokens (
    token_id text primary key,
    token_hash bytea not null unique,
    workspace text collate "C" not null,
    scope text not null check (scope in ('read', 'write')),
    name text,
    created_at timestamptz not null default now()
);

-- One row: the build of the dbt project that answers requests, with its compiled queries.
create table tallymark_raw.live_build (
    only_row boolean primary key default true check (only_row),
    schema_name text not null,
    fingerprint text not null,
    queries jsonb not null,
    built_at timestamptz not null default now()
);
