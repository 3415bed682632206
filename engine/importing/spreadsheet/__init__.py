"""Reads and writes the roster as a spreadsheet: CSV, pasted cells or an .xlsx workbook."""
