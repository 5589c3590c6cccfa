"""The Celery side of jobs: one task that runs a step, and a sweeper in every worker."""

import logging
import os
import socket
import threading
import time
from typing import Any

from celery import shared_task, signals
from django.db import connection
from django.utils import timezone

from studies.jobs.control import RUN_STEP, SILENT_FOR, wake
from studies.jobs.leases import work_is_waiting
from studies.jobs.runner import run_next_step
from studies.models import Worker

SWEEP_EVERY_SECONDS = 3
busy = threading.Event()
log = logging.getLogger(__name__)


@shared_task(name=RUN_STEP)
def run_step() -> None:
    busy.set()
    try:
        if run_next_step():
            wake(1)
    finally:
        busy.clear()


def _worker_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def _sweep() -> None:
    """Show that this worker is alive, and pick up steps whose message or worker was lost."""
    while True:
        try:
            now = timezone.now()
            if not Worker.objects.filter(name=_worker_name()).update(seen_at=now):
                Worker.objects.filter(seen_at__lt=now - SILENT_FOR).delete()
                Worker.objects.create(name=_worker_name(), seen_at=now)
            if not busy.is_set() and work_is_waiting():
                wake(1)
        except Exception as error:
            # The sweeper is what recovers from outages, so it must outlive them.
            log.warning("The sweeper will try again: %s", error)
            connection.close()
        time.sleep(SWEEP_EVERY_SECONDS)


@signals.worker_ready.connect
def start_sweeper(**_: Any) -> None:
    threading.Thread(target=_sweep, name="sweeper", daemon=True).start()


@signals.worker_shutdown.connect
def sign_off(**_: Any) -> None:
    Worker.objects.filter(name=_worker_name()).delete()
