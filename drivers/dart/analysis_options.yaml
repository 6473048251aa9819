formatter:
  page_width: 100
