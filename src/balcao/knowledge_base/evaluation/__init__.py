"""The tables of `balcao eval faq`, `source` and `bacen`."""
