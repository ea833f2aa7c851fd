"""The dialogue manager: understanding, a pure policy, actions on the ledger and replies."""
