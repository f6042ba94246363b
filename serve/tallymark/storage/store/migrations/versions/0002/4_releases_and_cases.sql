alter table tallymark_raw.releases add released_at timestamptz, add has_procedures boolean not null default true;

update tallymark_raw.releases set has_procedures = false
where not exists (
    select from tallymark_raw.published_procedures as published
    where published.workspace = releases.workspace and published.release = releases.release
);

-- A row per release that a session or a release record has ever named.
create table tallymark_raw.release_dates (
    workspace text collate "C" not null,
    release text collate "C" not null,
    arrival bigint not null,
    first_rated_at timestamptz,
    first_rated_session_id text collate "C",
    -- The first session, and the first rated one, among those that were pruned.
    pruned_first_at timestamptz,
    pruned_first_rated_at timestamptz,
    primary key (workspace, release)
);

-- Until now only release records were numbered as they arrived. All of these come before any that is yet to arrive.
insert into tallymark_raw.release_dates (workspace, release, arrival, first_rated_at, first_rated_session_id)
select
    workspace,
    release,
    -row_number() over (
        partition by workspace order by first_sequence desc, first_at desc, first_session_id desc, release desc
    ),
    started_at,
    session_id
from (
    select distinct on (workspace, release) workspace, release, first_at, first_session_id
    from tallymark_raw.version_runs
    where release is not null
    order by workspace, release, first_at, first_session_id
) as run
full join tallymark_raw.releases using (workspace, release)
left join (
    select distinct on (workspace, release) workspace, release, started_at, session_id
    from tallymark_raw.checks
    where
        session_status in ('checked', 'incomplete') and applicable and excluded_reason is null
        and (result is not null or statuses <> '')
    order by workspace, release, started_at, session_id
) as rated using (workspace, release);

-- Partial, so that sessions with no case id cost nothing here.
create index checks_with_a_case on tallymark_raw.checks (workspace, day, started_at) where case_id is not null;

-- A tally of published_rules, so that no answer reads every release's rules. A release has one text for a rule, so
-- last_sequence tells a rule's texts apart.
create table tallymark_raw.published_wordings (
    workspace text collate "C" not null,
    procedure_id text collate "C" not null,
    rule_id text collate "C" not null,
    text text collate "C",
    releases text[] collate "C" not null,
    last_sequence bigint not null,
    primary key (workspace, rule_id, procedure_id, last_sequence)
);

insert into tallymark_raw.published_wordings (workspace, procedure_id, rule_id, text, releases, last_sequence)
select workspace, procedure_id, rule_id, text, array_agg(release order by sequence), max(sequence)
from tallymark_raw.published_rules
group by workspace, procedure_id, rule_id, text;
