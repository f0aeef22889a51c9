"""Alerts, and the counters behind the metrics."""
