"""Trains the network that separates objects."""
