"""An audit for people to read: in the terminal, as Markdown and as a page."""
