"""The Django project, and everything that people and partners call."""

__version__ = "0.2.0"
