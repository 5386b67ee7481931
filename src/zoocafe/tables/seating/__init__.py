"""Who holds which seat at a table, as a state machine."""
