"""IMAP in, SMTP out, the inbox and outbox tables, MIME and reply tokens."""
