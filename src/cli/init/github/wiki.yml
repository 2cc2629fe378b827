# Publishes the wiki to the gh-pages branch on each push to the default branch.
name: Wiki
on:
  push:
    branches: [@BRANCH@]
  workflow_dispatch:
permissions:
  contents: write
concurrency: wiki
env:
  SITE_ROOT: @ROOT@
jobs:
  publish:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The doc's versions are its commits.
          persist-credentials: false
      - uses: ./.github/livingwiki
        with:
          repository: ${{ vars.LIVINGWIKI_GIT }}
      - name: Build
        run: livingwiki --root "$SITE_ROOT" build --out "$RUNNER_TEMP/site"
      - name: Publish
        env:
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: bash .github/livingwiki/publish.sh site "$RUNNER_TEMP/site"
