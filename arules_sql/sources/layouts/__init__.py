"""Find the transactions in a table, and reshape it into long rows."""
