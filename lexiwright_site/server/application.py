"""The Django application as a web process runs it."""

import gc
import logging
import sys
import threading

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from lexiwright_site.server.gateway import Gateway


def start_application() -> Gateway:
    """Load Django and every view, so that the first visitor does not wait for them."""
    # Nearly all that is loaded here stays for good, so the collector need never go through it.
    gc.disable()
    application = get_wsgi_application()
    logging.captureWarnings(True)
    get_resolver().check()
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()
    # The thread that holds a study's lock waits this long for the interpreter after each query.
    sys.setswitchinterval(0.0002)
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    return Gateway(application)


def _warm_up() -> None:
    """Do what is slow only the first time, while the process is already answering."""
    import altair as alt

    from lexiwright.extraction.phrases.signs import sentiment_signs
    from lexiwright.extraction.rules_checksum import rules_checksum
    from studies.jobs.control import broker_answers
    from studies.showing.charts import to_svg
    from studies.views.api_reference import schema_text

    # The first chart starts the JavaScript engine that draws it, and finds the fonts.
    to_svg(alt.Chart(alt.InlineData([{"x": 1}]), title="x").mark_bar().encode(x="x:Q"))
    schema_text()
    broker_answers()
    rules_checksum()
    sentiment_signs()
    gc.freeze()
