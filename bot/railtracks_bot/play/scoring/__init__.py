"""Points, leaderboards, streaks and a player's own figures."""
