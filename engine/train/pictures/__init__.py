"""Trains the decoder that reads pictures."""
