"""The servers that tests may use. They make databases and keys of their own there, and remove them."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import redis

POSTGRES_URL = os.environ.get("PLANTLEAGUE_TEST_POSTGRES", "")
REDIS_URL = os.environ.get("PLANTLEAGUE_TEST_REDIS", "") if POSTGRES_URL else ""


def database_url(name):
    return urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()


def forget_queue(database_name):
    client = redis.Redis.from_url(REDIS_URL)
    for key in client.scan_iter(f"*plantleague:{database_name}*"):
        client.delete(key)


@contextmanager
def scratch_database():
    name = f"plantleague_test_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield database_url(name)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
            if REDIS_URL:
                forget_queue(name)
