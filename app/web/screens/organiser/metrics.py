"""Figures for a host's monitoring, in Prometheus's format."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric

from app.refusals import ForbiddenError
from app.services.access.organisers import OWNER
from app.web.auth.roles import Bearer, api_organiser
from app.web.http.site import site_of
from app.web.live.vitals import Reading

router = APIRouter()

# By the field of a reading.
_GAUGES = {
    "lag": ("event_loop_lag_seconds", "How late the event loop last woke."),
    "worst_lag": ("event_loop_lag_max_seconds", "The event loop's greatest lag in the last minute."),
    "unsent_age": ("oldest_unsent_update_seconds", "How long the screen that is furthest behind has waited."),
    "worst_unsent_age": ("oldest_unsent_update_max_seconds", "A screen's longest wait in the last minute."),
    "streams": ("open_streams", "Screens that are listening."),
}
_OF_THE_PROCESS = ("process_resident_memory_bytes", "process_open_fds", "process_start_time_seconds")


@dataclass(frozen=True)
class _Workers:
    readings: list[Reading]

    def collect(self) -> Iterator[Metric]:
        for field, (name, meaning) in _GAUGES.items():
            gauge = GaugeMetricFamily(f"street_capture_{name}", meaning, labels=["worker"])
            for reading in self.readings:
                gauge.add_metric([str(reading.worker)], getattr(reading, field))
            yield gauge
        gauges: dict[str, GaugeMetricFamily] = {}
        for worker in (str(reading.worker) for reading in self.readings):
            # It finds nothing where there is no /proc.
            for found in ProcessCollector(pid=worker.__str__, registry=None).collect():
                if found.name in _OF_THE_PROCESS:
                    gauge = GaugeMetricFamily(found.name, found.documentation, labels=["worker"])
                    gauges.setdefault(found.name, gauge).add_metric([worker], found.samples[0].value)
        yield from gauges.values()


@router.get("/metrics")
async def metrics(request: Request, bearer: Bearer) -> Response:
    """It needs neither the database nor the requests' threads, since either may be the trouble."""
    if await asyncio.to_thread(api_organiser, request, bearer) != OWNER:
        raise ForbiddenError("owner_only")
    workers = _Workers(await site_of(request).vitals.readings())
    return Response(await asyncio.to_thread(generate_latest, workers), media_type=CONTENT_TYPE_PLAIN_0_0_4)
