"""Sample input for the import dialog."""

CSV = (
    "Name,Control,Daring,Fitness,Insight,Presence,Reason,"
    "Command,Conn,Engineering,Security,Science,Medicine\nPell,9,9,9,9,9,9,2,2,2,2,2,2\n"
)
