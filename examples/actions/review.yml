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
    # From Ubuntu 25.04 on, an AppArmor profile keeps the sandbox from starting.
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      # A skipped job satisfies a required check, so what is not reviewed has to fail.
      - name: Refuse a draft
        if: github.event.pull_request.draft
        run: echo "::error::A draft is reviewed when it is marked as ready." && exit 1
      # Only people with write access can push a branch here. A fork's pull request gets no secrets.
      - name: Refuse a fork
        if: github.event.pull_request.head.repo.full_name != github.repository
        run: echo "::error::A maintainer has to review a fork's pull request, with workflows review." && exit 1
      # The config and the prompts come from this checkout, so it is the base and not the pull request.
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.ref }}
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
      - name: Review
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GH_TOKEN: ${{ github.token }}
          URL: ${{ github.event.pull_request.html_url }}
        run: |
          gh auth setup-git
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          workflows builtin:review "$URL" --trust --comment --budget 5
