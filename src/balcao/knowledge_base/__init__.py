"""What the bot knows: FAQs, venues and timetables."""
