"""The Django project, and the doors that people and partners use."""
