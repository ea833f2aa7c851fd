"""Times Balcão against its peers, and through each of its interfaces."""
