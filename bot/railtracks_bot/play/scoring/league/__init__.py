"""Weekly divisions with promotion, so that an ordinary member has a contest to win."""
