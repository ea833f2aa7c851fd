"""The conversation store: state, transcripts, events, notices and bookings."""

from balcao.bot.store.store import Store

__all__ = ["Store"]
