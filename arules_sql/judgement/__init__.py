"""Which rules deserve belief: the settings that the views judge by, and the summary."""

# What becomes of a rule: the first test that it fails, in this order, or the last word.
FATES = ("trivial", "redundant", "not_significant", "discarded", "selected")
