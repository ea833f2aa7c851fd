"""What a reply can ask, besides a slot. The values are stored with the conversation."""

CHOICE = "choice"  # which venue or train
OFFER = "offer"  # whether to book the one on show
CONFIRM = "confirm"  # whether to record the summary
CHANGE = "change"  # what to change in it
CONTACT = "contact"
CANCEL = "cancel"
FORGET = "forget"
RESUME = "resume"  # whether to continue a task that was left
SUGGEST = "suggest"  # which FAQ entry
MENU = "menu"  # which of the buttons
