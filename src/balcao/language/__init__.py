"""Portuguese text, numbers, dates and times, and the encoder runtime."""
