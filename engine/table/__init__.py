"""The seats at a table, and what each seat may do and know."""
