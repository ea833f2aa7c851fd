"""What Prometheus is told. No label holds a sender or any text that a client chose."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from balcao.bot.reply import Reply

_SECONDS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.in_hand = Gauge("balcao_turns_in_hand", "Turns running or waiting.", registry=registry)
        self.refused = Counter(
            "balcao_requests_refused", "Requests that got an error.", ["status"], registry=registry
        )
        self._turns = Counter(
            "balcao_turns", "Turns answered.", ["channel", "route", "decision"], registry=registry
        )
        self._seconds = Histogram(
            "balcao_turn_seconds",
            "Time of a turn, with its wait.",
            buckets=_SECONDS,
            registry=registry,
        )

    def count_turn(self, channel: str, reply: Reply, seconds: float) -> None:
        self._turns.labels(channel, reply.route, reply.faq["decision"] if reply.faq else "").inc()
        self._seconds.observe(seconds)
