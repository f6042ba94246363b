"""TALLYMARK_TEST_CITUS_URL names a superuser at the coordinator of a throwaway cluster with three workers."""

import os
import uuid
from contextlib import contextmanager

import psycopg
import pytest
from psycopg.conninfo import make_conninfo


class Cluster:
    """A new database on every node. It is plain PostgreSQL until `join` is called."""

    def __init__(self, coordinator):
        self.coordinator, self.name = coordinator, f"tallymark_test_{uuid.uuid4().hex[:8]}"
        self.url = make_conninfo(coordinator, dbname=self.name)
        with psycopg.connect(coordinator) as connection:
            self.nodes = connection.execute("select nodename, nodeport from pg_dist_node order by groupid").fetchall()
        assert len(self.nodes) >= 4, "register the coordinator and three workers"
        self.workers = self.nodes[1:4]

    def run(self, statement, *arguments, node=None, dbname=None):
        host, port = node or self.nodes[0]
        with psycopg.connect(self.url, host=host, port=port, dbname=dbname or self.name, autocommit=True) as connection:
            cursor = connection.execute(statement, arguments or None)
            return cursor.fetchall() if cursor.description else None

    def join(self, workers):
        for node in (self.nodes[0], *workers):
            self.run("create extension if not exists citus", node=node)
        self.run("select citus_set_coordinator_host(%s, %s)", *self.nodes[0])
        for worker in workers:
            self.run("select citus_add_node(%s, %s)", *worker)

    def worker_of(self, workspace):
        [worker] = self.run(
            "select nodename, nodeport from pg_dist_shard_placement"
            " where shardid = get_shard_id_for_distribution_column('tallymark_raw.workspaces', %s::text)",
            workspace,
        )
        return worker

    @contextmanager
    def without(self, worker):
        """The worker drops its connections to this database, and takes no new one."""
        self.run(f"alter database {self.name} allow_connections false", node=worker, dbname="postgres")
        try:
            ending = "select pg_terminate_backend(pid) from pg_stat_activity where datname = %s"
            self.run(ending, self.name, node=worker, dbname="postgres")
            yield
        finally:
            self.run(f"alter database {self.name} allow_connections true", node=worker, dbname="postgres")


@pytest.fixture(scope="module")
def new_cluster():
    if not (coordinator := os.environ.get("TALLYMARK_TEST_CITUS_URL")):
        pytest.skip("TALLYMARK_TEST_CITUS_URL is not set")
    made = []

    def make():
        made.append(cluster := Cluster(coordinator))
        for node in cluster.nodes:
            cluster.run(f"create database {cluster.name}", node=node, dbname="postgres")
        return cluster

    yield make
    for cluster in made:
        for node in cluster.nodes:
            cluster.run(f"drop database {cluster.name} with (force)", node=node, dbname="postgres")
