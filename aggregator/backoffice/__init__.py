"""The Django admin, laid out around the jobs of support staff, finance and administrators."""
