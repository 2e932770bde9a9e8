name: CI

on:
  pull_request:
  # The release workflow calls this for each push to main.
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ${{ matrix.os }}
    # Nobody has run the tests on macOS yet, so its job reports and holds up no release.
    continue-on-error: ${{ matrix.os == 'macos-latest' }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04]
        node: ["22.19", "24"]
        include:
          - os: macos-latest
            node: "24"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      # For the test of a fresh clone on a machine whose Node is too old, and for Postgres on macOS.
      - uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'macOS'
        run: echo "WORKFLOWS_CHROMIUM=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" >> "$GITHUB_ENV"
      # The tests install these themselves only as root.
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install --yes bubblewrap socat ripgrep
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test
