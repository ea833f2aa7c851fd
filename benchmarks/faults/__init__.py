"""The fault run: real processes under load, kills and outages, judged from the database."""
