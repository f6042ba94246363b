"""Finding an older Tallymark that is using the database. A migration would break it."""

from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

from tallymark.errors import ConflictError
from tallymark.storage.store.connect import APPLICATION_NAME, connect
from tallymark.storage.store.locks import NAMESPACE, Lock

# A URL can give its connections another name. The locks then show a service, since none is taken before migrating.
_OLDER = """
    select
        min(application_name),
        coalesce(host(client_addr), case when client_port = -1 then 'the database''s own machine' else 'elsewhere' end),
        usename,
        string_agg(pid::text, ', ' order by pid)
    from pg_stat_activity
    where datname = current_database() and (
        (application_name ~ '^tallymark( [0-9.]+)?$' and application_name <> %s)
        or pid in (
            select pid from pg_locks where locktype = 'advisory' and objsubid = 2 and classid = %s and objid = any(%s)
        )
    )
    group by 2, 3
"""


# The connections of one that has just been stopped take a moment to close.
@retry(retry=retry_if_exception_type(ConflictError), stop=stop_after_delay(2), wait=wait_fixed(0.2), reraise=True)
def refuse_beside_older_version(url: str) -> None:
    with connect(url) as connection:
        older = connection.execute(_OLDER, [APPLICATION_NAME, NAMESPACE, [Lock.PROJECT.value, Lock.FOLLOW.value]])
        named = [f"{name!r} from {host}, as {role}, in PostgreSQL processes {pids}" for name, host, role, pids in older]
    if named:
        raise ConflictError(
            f"an older Tallymark service or command is using this database ({'; '.join(named)}), "
            "and upgrading the data would break it. Nothing was changed: stop it, and try again"
        )
