# While main has changesets, this keeps a pull request open that applies them. Merging that publishes the packages.
name: Release

on:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: release

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          # Changelog entries name the commit that added their changeset.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: scripts/with-node pnpm install --frozen-lockfile
      - name: Commit as the bot
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
      - name: Propose the next versions
        id: propose
        if: hashFiles('.changeset/*.md') != ''
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git switch --create release
          scripts/with-node pnpm changeset version
          git add --all
          git commit --message "Version the packages"
          git push --force origin release
          if [ -z "$(gh pr list --head release --json number --jq '.[].number')" ]; then
            gh pr create --base main --head release --title "Version the packages" --body "Merging this publishes them."
          fi
      - name: Publish the versions that the registry lacks
        if: steps.propose.outcome == 'skipped'
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          scripts/with-node pnpm release
          git push --tags origin
