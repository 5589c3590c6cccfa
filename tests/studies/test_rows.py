"""The composed queries' connection, which is tested only after it has been idle."""

import time
from contextlib import closing

import pytest
from django.db import close_old_connections, connection

from studies.database import rows


@pytest.mark.postgres_only
def test_a_connection_that_was_lost_while_idle_is_replaced(transactional_db):
    [(lost,)] = rows.execute("SELECT pg_backend_pid()")
    with closing(connection.copy()) as other:
        other.cursor().execute("SELECT pg_terminate_backend(%s, 5000)", [lost])
    time.sleep(rows.TRUSTED_SECONDS)
    close_old_connections()  # As Django does when a request begins.
    [(serving,)] = rows.execute("SELECT pg_backend_pid()")
    assert serving != lost
