"""What the bots of both card games share."""
