name: flutter
publish_to: none
environment:
  sdk: ^3.5.0
dependencies:
  meta: any
