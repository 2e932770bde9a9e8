name: Ship an issue

on:
  issues:
    types: [labeled]

permissions:
  contents: write
  issues: read
  pull-requests: write

jobs:
  ship:
    if: github.event.label.name == 'ship'
    concurrency: ship-${{ github.event.issue.number }}
    # From Ubuntu 25.04 on, an AppArmor profile keeps the sandbox from starting.
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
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
        run: |
          npm pack --allow-git=all "$SOURCE"
          npm install --global ./workflows-*.tgz
      - name: Ship
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GH_TOKEN: ${{ github.token }}
          URL: ${{ github.event.issue.html_url }}
        run: |
          gh auth setup-git
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          workflows builtin:ship --issue "$URL" --pr --budget 20 --patience 30m
