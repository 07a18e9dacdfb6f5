"""Real peers and made-up inputs that several groups of tests share."""
