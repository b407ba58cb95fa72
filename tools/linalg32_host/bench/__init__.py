"""The benchmark: what to time, the budgets, the peer and the report."""
