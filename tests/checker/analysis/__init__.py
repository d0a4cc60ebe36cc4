"""Find the cause of a failure: its smallest input, its step, its source lines and its mistakes."""
