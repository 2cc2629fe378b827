# Publishes the wiki on each push to the default branch.
#
# A public repository's wiki goes to gh-pages. A Pages site can be public even when its repository
# is private, so a private repository's wiki goes to the branch `site`, which Pages does not serve.
# .github/livingwiki/destination.sh holds the rule, and each run's summary says what it chose.
name: Wiki
on:
  push:
    branches: [@BRANCH@]
  workflow_dispatch:
permissions:
  contents: write
  pages: write
  pull-requests: read
concurrency: wiki
env:
  SITE_ROOT: @ROOT@
  EVENT_SAYS_PRIVATE: ${{ github.event.repository.private }}
  LIVINGWIKI_BRANCH: ${{ vars.LIVINGWIKI_BRANCH }}
  LIVINGWIKI_PUBLISH_TO_EVERYONE: ${{ vars.LIVINGWIKI_PUBLISH_TO_EVERYONE }}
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
      # The doc's versions are its commits. `fetch-depth: 0` would download the wiki's branch as well.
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
      - name: Fetch the submodules
        env:
          SUBMODULE_TOKEN: ${{ secrets.LIVINGWIKI_SUBMODULE_TOKEN || github.token }}
        run: bash .github/livingwiki/submodules.sh
      - name: Build
        run: livingwiki --root "$SITE_ROOT" build --out "$RUNNER_TEMP/site"
      - name: Choose the branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: bash .github/livingwiki/destination.sh choose
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: bash .github/livingwiki/publish.sh site "$RUNNER_TEMP/site"
      - name: Ask Pages to build
        env:
          GH_TOKEN: ${{ github.token }}
        run: bash .github/livingwiki/pages.sh
