"""The lists of records. None can add, change or delete one."""
