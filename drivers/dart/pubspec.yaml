name: driver
publish_to: none
environment:
  sdk: ^3.5.0
