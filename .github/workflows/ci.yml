name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  python:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        sessions: [lint types tests conformance, package, faults, upgrade, browser, manual]
    steps:
      - uses: actions/checkout@v4
        # The tests of compatibility need the released commit.
        with: {fetch-depth: 0}
      - uses: actions/setup-python@v5
        with:
          # The last one is the default; tflite-runtime has no wheel past 3.11.
          python-version: |
            3.10
            3.13
            3.11
      - run: pip install 'nox[uv]'
      - run: nox --sessions ${{ matrix.sessions }}

  # The C# bindings are not in any registry, so they are skipped here.
  drivers:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - uses: actions/setup-dotnet@v4
        with: {dotnet-version: "10.0"}
      - uses: actions/setup-go@v5
        with: {go-version: "1.26", cache: false}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: "17"}
      - uses: actions/setup-node@v4
        with: {node-version: "20"}
      - uses: dart-lang/setup-dart@v1
      - run: pip install 'nox[uv]'
      - run: nox --sessions drivers
