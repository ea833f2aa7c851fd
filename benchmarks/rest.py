"""Rasa's REST protocol, which Balcão and its peers all serve."""

REST_PATH = "/webhooks/rest/webhook"
JSON_HEADERS = {"Content-Type": "application/json"}
