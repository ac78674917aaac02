"""Trains the network that weighs the cues; docs/development/training.md says how."""
