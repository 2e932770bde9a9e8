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
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: ["22.19", "24"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      # For the test of a fresh clone on a machine whose Node is too old.
      - uses: mamba-org/setup-micromamba@v2
      # The tests install these themselves only as root.
      - run: |
          sudo apt-get update && sudo apt-get install --yes bubblewrap socat ripgrep
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test

  # This job has never run, and neither has any test on a Mac. So it reports, and holds up no release.
  macos:
    runs-on: macos-latest
    continue-on-error: true
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      # For Postgres, and the other programs that the tests fetch.
      - uses: mamba-org/setup-micromamba@v2
      # The quick tier comes first, so that it has an outcome of its own if a slow test hangs.
      - run: scripts/test --quick
      - if: ${{ !cancelled() }}
        run: scripts/with-node pnpm exec vitest run --project slow
        env:
          WORKFLOWS_CHROMIUM: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
