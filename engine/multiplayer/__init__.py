"""The protocol between the GM's device and the guests at a shared table."""
