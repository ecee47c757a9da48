"""Refusals, locks and spreadsheets. Nothing about cards."""
