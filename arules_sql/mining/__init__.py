"""Apriori as a loop over SQL statements. Python sees only counts."""
