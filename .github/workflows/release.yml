# While main has changesets, this keeps a pull request open that applies them. Merging that publishes the packages, once
# the variable PUBLISH is "true". npm trusts this file by its name, so it holds no token and must not be renamed.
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

  propose:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    outputs:
      outcome: ${{ steps.propose.outcome }}
    steps:
      - uses: actions/checkout@v5
        with:
          # Changelog entries name the commit that added their changeset.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - name: Propose the next versions
        id: propose
        if: hashFiles('.changeset/*.md') != ''
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          scripts/with-node pnpm install --frozen-lockfile
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git switch --create release
          scripts/with-node pnpm changeset version
          # An install from Git is the root package, which Changesets does not version.
          npm pkg set version="$(jq -r .version packages/cli/package.json)"
          git add --all
          git commit --message "Version the packages"
          git push --force origin release
          if [ -z "$(gh pr list --head release --json number --jq '.[].number')" ]; then
            gh pr create --base main --head release --title "Version the packages" --body "Merging this publishes them."
          fi

  # The build has a job of its own, so that none of its tools can ask for the right to publish.
  pack:
    needs: propose
    if: needs.propose.outputs.outcome == 'skipped' && vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: scripts/with-node sh -c 'pnpm install --frozen-lockfile && pnpm build'
      - name: Name this repository, which npm compares with the provenance
        run: |
          for folder in packages/*; do
            (cd "$folder" && npm pkg set repository.type=git repository.directory="$folder" \
              repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
          done
      - name: Pack the versions that the registry lacks
        run: scripts/with-node pnpm changeset pack --out-dir "$RUNNER_TEMP/packed"
      - uses: actions/upload-artifact@v5
        with:
          name: packed
          path: ${{ runner.temp }}/packed

  publish:
    needs: pack
    # npm trusts no self-hosted runner.
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - uses: actions/download-artifact@v5
        with:
          name: packed
          path: ${{ runner.temp }}/packed
      - run: scripts/with-node pnpm install --frozen-lockfile --ignore-scripts
      # Changesets calls pnpm, which exchanges the job's identity for a short-lived token of each package.
      - name: Publish and tag
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          scripts/with-node pnpm changeset publish --from-pack-dir "$RUNNER_TEMP/packed"
          git push --tags origin
