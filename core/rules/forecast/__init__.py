"""What may happen to a missile, worked out before the dice are thrown."""
