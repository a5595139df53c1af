"""Reading and writing sheets, whatever they list: from bytes to rows under a header."""
