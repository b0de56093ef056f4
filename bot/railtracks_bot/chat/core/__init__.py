"""What every feature is built on: an interaction, its answer, and Discord's limits."""
