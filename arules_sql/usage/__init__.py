"""Using the rules of a model: on baskets, on other data, and in other programs."""
