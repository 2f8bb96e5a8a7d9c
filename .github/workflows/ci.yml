name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The linters' verdicts depend on their versions, so the system is pinned.
    container: debian:12
    timeout-minutes: 45
    steps:
      # .ci/run installs all else. Without git, the checkout would be only a tarball.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: .ci/run

  # The full tests need Linux's tools, so this builds, installs and tries the result.
  macos:
    runs-on: macos-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: brew install gmp libmd libpng giflib ncurses
      - run: |
          CMAKE_PREFIX_PATH="$(brew --prefix ncurses):$(brew --prefix libmd)" \
            make install PREFIX="$RUNNER_TEMP/moore"
      - run: tests/install/smoke.sh "$RUNNER_TEMP/moore"
