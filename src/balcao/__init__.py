"""Balcão: a self-hosted Portuguese chatbot for FAQs and bookings."""
