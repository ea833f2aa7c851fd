"""Health, readiness and metrics."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from balcao.bot.channels.web.access import ApiAccess
from balcao.bot.channels.web.metrics import Metrics
from balcao.bot.channels.web.schemas import Status, problems
from balcao.bot.store import Store


def monitoring_routes(store: Store, metrics: Metrics, access: ApiAccess) -> APIRouter:
    router = APIRouter()

    @router.get("/health")
    async def health() -> Status:
        """The process is running."""
        return Status()

    @router.get("/ready", responses=problems({503: "The database does not answer."}))
    def ready() -> Status:
        """The models are loaded and the database answers."""
        store.ping()
        return Status()

    @router.get("/metrics", response_class=PlainTextResponse)
    async def prometheus_metrics(request: Request) -> Response:
        """This process's counters. They need the token, if one is set."""
        access.check(request)
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return router
