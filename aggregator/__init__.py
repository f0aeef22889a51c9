"""The Django project, and the doors that people and partners use."""

__version__ = "0.1.0"
