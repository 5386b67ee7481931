"""Tables where people and bots play. Storage and threads come in through `ports`."""
