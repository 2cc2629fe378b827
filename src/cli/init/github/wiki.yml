# Publishes the wiki to the gh-pages branch on each push to the default branch.
#
# GitHub Pages is PUBLIC, even for a private repository, unless your plan offers private Pages.
# To host privately, leave Pages off, and serve the branch from a server of your own.
name: Wiki
on:
  push:
    branches: [@BRANCH@]
  workflow_dispatch:
permissions:
  contents: write
  pages: write
concurrency: wiki
env:
  SITE_ROOT: @ROOT@
  PAGES_BRANCH: ${{ vars.LIVINGWIKI_BRANCH }}
jobs:
  publish:
    # A run by hand can start on any branch.
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          lfs: true
          persist-credentials: false
      # The doc's versions are its commits. `fetch-depth: 0` would download gh-pages as well.
      - name: Fetch the history
        env:
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: |
          if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
            git fetch --quiet --no-tags --unshallow "$REMOTE" "$GITHUB_SHA"
          fi
      - uses: ./.github/livingwiki
        with:
          repository: @SOURCE@
          revision: @REVISION@
          token: ${{ secrets.LIVINGWIKI_TOKEN }}
      - name: Build
        run: livingwiki --root "$SITE_ROOT" build --out "$RUNNER_TEMP/site"
      - name: Publish
        env:
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: bash .github/livingwiki/publish.sh site "$RUNNER_TEMP/site"
      # GitHub does not promise that a workflow's push starts a Pages build.
      - name: Ask Pages to build
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh api --silent -X POST "repos/$GITHUB_REPOSITORY/pages/builds" || echo "Pages does not serve the branch."
