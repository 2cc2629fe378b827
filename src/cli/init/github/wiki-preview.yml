# Previews each pull request. Its content is read only by `build`, whose token cannot write.
name: Wiki preview
on:
  pull_request:
    types: [opened, reopened, synchronize, closed]
permissions:
  contents: read
  pages: read
concurrency:
  group: wiki-preview-${{ github.event.number }}
  cancel-in-progress: true
env:
  SITE_ROOT: @ROOT@
  NUMBER: ${{ github.event.number }}
  EVENT_SAYS_PRIVATE: ${{ github.event.repository.private }}
  LIVINGWIKI_BRANCH: ${{ vars.LIVINGWIKI_BRANCH }}
  LIVINGWIKI_PUBLISH_TO_EVERYONE: ${{ vars.LIVINGWIKI_PUBLISH_TO_EVERYONE }}
jobs:
  build:
    if: github.event.action != 'closed'
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      # This is the merge commit, so a branch that is older than these workflows has them too.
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
            git fetch --quiet --no-tags --unshallow "$REMOTE" "$GITHUB_SHA" "+refs/heads/$GITHUB_BASE_REF:refs/remotes/$BASE"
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
      - name: Check
        run: livingwiki --root "$SITE_ROOT" check --base "$BASE" --format github
      # Only the changed pages are kept, if the wiki has an address for the other links to lead to.
      - name: Preview
        env:
          GH_TOKEN: ${{ github.token }}
          LIVINGWIKI_URL: ${{ vars.LIVINGWIKI_URL }}
        run: |
          address=${LIVINGWIKI_URL:-$(bash .github/livingwiki/destination.sh address)}
          options=()
          if [[ -n $address ]]; then
            options=(--changed-only --published-at "$address")
          elif grep --quiet --extended-regexp "^\s*['\"]?base_url['\"]?\s*=" "$SITE_ROOT/site.toml"; then
            options=(--changed-only)
          fi
          livingwiki --root "$SITE_ROOT" preview --base "$BASE" --out "$RUNNER_TEMP/preview" "${options[@]}"
          cat "$RUNNER_TEMP/preview/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: wiki-preview
          path: ${{ runner.temp }}/preview
          include-hidden-files: true # Such as the images of .gitbook/.
          overwrite: true

  # Forks and Dependabot get no write token. They stop above, with the artifact and the step summary.
  publish:
    needs: build
    if: github.actor != 'dependabot[bot]' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: wiki-preview
          path: ${{ runner.temp }}/preview
      - name: Choose the branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: bash .github/livingwiki/destination.sh choose
      # Pages holds 1 GB, for the wiki and all open previews together.
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: |
          preview=$RUNNER_TEMP/preview
          download="[Download it]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID)."
          if (($(du --summarize --apparent-size --block-size=MB "$preview" | cut -d M -f 1) <= 50)); then
            bash .github/livingwiki/publish.sh preview "$NUMBER" "$preview"
            site=$(sed -n 's/^<!-- published at \(.*\) -->$/\1/p' "$preview/summary.md")
            if [[ -n $site ]]; then
              link="[Open the preview](${site}pr-preview/$NUMBER/preview.html)"
            else
              link="The preview has no address until \`base_url\` in site.toml says where the wiki is hosted. $download"
            fi
          else
            bash .github/livingwiki/publish.sh remove "$NUMBER"
            link="The preview is over 50 MB. $download"
          fi
          { cat "$preview/summary.md"; printf '\n%s\n' "$link"; } > "$RUNNER_TEMP/comment.md"
      - name: Comment
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          body=$RUNNER_TEMP/comment.md
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- livingwiki-preview -->"))) | .id'
          id=$(gh api --paginate "repos/$GITHUB_REPOSITORY/issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [[ -n $id ]]; then
            gh api --silent --method PATCH "repos/$GITHUB_REPOSITORY/issues/comments/$id" --field "body=@$body"
          else
            gh api --silent --method POST "repos/$GITHUB_REPOSITORY/issues/$NUMBER/comments" --field "body=@$body"
          fi
      - name: Ask Pages to build
        env:
          GH_TOKEN: ${{ github.token }}
        run: bash .github/livingwiki/pages.sh

  remove:
    if: github.event.action == 'closed' && github.actor != 'dependabot[bot]' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      pull-requests: read
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.repository.default_branch }}
          sparse-checkout: .github
          persist-credentials: false
      - name: Choose the branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: bash .github/livingwiki/destination.sh choose
      - name: Remove
        env:
          GH_TOKEN: ${{ github.token }}
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: bash .github/livingwiki/publish.sh remove "$NUMBER"
      - name: Ask Pages to build
        env:
          GH_TOKEN: ${{ github.token }}
        run: bash .github/livingwiki/pages.sh
