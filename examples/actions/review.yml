name: Review

on:
  pull_request:
    types: [opened, reopened, ready_for_review, synchronize]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    # Only people with write access can push a branch here. A fork's pull request gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository && !github.event.pull_request.draft
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      # The config and the prompts come from this checkout, so it is the base and not the pull request.
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.ref }}
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      # The config that workflows init writes turns confinement on, and a run does not start without these.
      - name: Allow confinement
        run: |
          sudo apt-get update && sudo apt-get install --yes bubblewrap socat ripgrep
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install
        working-directory: ${{ runner.temp }}
        env:
          SOURCE: ${{ vars.WORKFLOWS_SOURCE }}
        run: npm pack "$SOURCE" && npm install --global ./workflows-*.tgz
      - name: Review
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GH_TOKEN: ${{ github.token }}
          URL: ${{ github.event.pull_request.html_url }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          workflows builtin:review "$URL" --trust --comment --budget 5
