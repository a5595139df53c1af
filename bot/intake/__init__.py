"""From the inbox table to whoever a mail is for."""
