"""Someone else's PostgreSQL: an English collation, an odd time zone, and the least role that the docs name."""

import warnings
from contextlib import suppress

import psycopg
from psycopg.conninfo import make_conninfo

from tallymark.storage.postgres.cluster import USER

ROLE = "least_role"
PRIVILEGES = "connect, create"
ENGLISH = ("locale 'en_US.UTF-8'", "locale_provider icu icu_locale 'en-US'")
_TEST_ROLES_NEED_NO_PASSWORD = f"local all {USER} scram-sha-256\nlocal all all trust\n"


def as_superuser(url):
    return make_conninfo(url, user=USER)


def administer(url, *statements):
    """Runs them from outside the URL's database."""
    with psycopg.connect(as_superuser(url), dbname="postgres", autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


def prepare_server(url, data_dir):
    """Makes the role, and the database `tallymark` anew, unless an earlier run has."""
    rules = data_dir / "postgres/pg_hba.conf"
    if not rules.read_text().startswith(_TEST_ROLES_NEED_NO_PASSWORD):
        rules.write_text(_TEST_ROLES_NEED_NO_PASSWORD + rules.read_text())
        administer(url, "select pg_reload_conf()")
    with suppress(psycopg.errors.DuplicateObject):
        administer(
            url,
            f"create role {ROLE} login",
            f"alter role {ROLE} set timezone = 'Pacific/Chatham'",
            f"alter role {ROLE} set datestyle = 'ISO, DMY'",
            "drop database tallymark",
        )
        create_database(url, "tallymark")


def create_database(url, name, template=None):
    """Returns its URL, for the least role."""
    if template:
        administer(url, f"create database {name} template {template}")
    else:
        _create_in_english(url, name)
        with psycopg.connect(as_superuser(url), dbname=name) as connection:
            # For the tables that tests make in a team's place.
            connection.execute(f"grant create on schema public to {ROLE}")
    administer(url, f"revoke temporary on database {name} from public; grant {PRIVILEGES} on database {name} to {ROLE}")
    return make_conninfo(url, dbname=name, user=ROLE)


def _create_in_english(url, name):
    for locale in ENGLISH:
        with suppress(psycopg.errors.WrongObjectType, psycopg.errors.FeatureNotSupported):
            return administer(url, f"create database {name} template template0 {locale}")
    warnings.warn("this PostgreSQL has no English locale, so no test sees a sort by the wrong collation", stacklevel=1)
    return administer(url, f"create database {name} template template0")
