# Previews each pull request. Its content is read only by `build`, whose token cannot write.
name: Wiki preview
on:
  pull_request:
    types: [opened, reopened, synchronize, closed]
permissions:
  contents: read
concurrency:
  group: wiki-preview-${{ github.event.number }}
  cancel-in-progress: true
env:
  SITE_ROOT: @ROOT@
  NUMBER: ${{ github.event.number }}
jobs:
  build:
    if: github.event.action != 'closed'
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/livingwiki
        with:
          repository: ${{ vars.LIVINGWIKI_GIT }}
      - name: Check
        run: livingwiki --root "$SITE_ROOT" check --base "$BASE" --format github
      - name: Preview
        run: |
          options=()
          if grep -q '^base_url' "$SITE_ROOT/site.toml"; then options=(--changed-only); fi
          livingwiki --root "$SITE_ROOT" preview --base "$BASE" --out "$RUNNER_TEMP/preview" "${options[@]}"
          cat "$RUNNER_TEMP/preview/summary.md" >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: wiki-preview
          path: ${{ runner.temp }}/preview

  # A fork's pull request stops above, with the artifact and the step summary.
  publish:
    needs: build
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: wiki-preview
          path: ${{ runner.temp }}/preview
      - name: Publish
        env:
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: bash .github/livingwiki/publish.sh preview "$NUMBER" "$RUNNER_TEMP/preview"
      - name: Comment
        env:
          GH_TOKEN: ${{ github.token }}
          PAGES_URL: ${{ vars.LIVINGWIKI_URL }}
        run: |
          site=${PAGES_URL:-https://$GITHUB_REPOSITORY_OWNER.github.io/${GITHUB_REPOSITORY#*/}}
          body=$RUNNER_TEMP/comment.md
          { cat "$RUNNER_TEMP/preview/summary.md"; printf '\n[Open the preview](%s)\n' "${site%/}/pr-preview/$NUMBER/preview.html"; } > "$body"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- livingwiki-preview -->"))) | .id'
          id=$(gh api --paginate "repos/$GITHUB_REPOSITORY/issues/$NUMBER/comments" --jq "$ours" | tail -n 1)
          if [[ -n $id ]]; then
            gh api --silent --method PATCH "repos/$GITHUB_REPOSITORY/issues/comments/$id" --field "body=@$body"
          else
            gh api --silent --method POST "repos/$GITHUB_REPOSITORY/issues/$NUMBER/comments" --field "body=@$body"
          fi

  remove:
    if: github.event.action == 'closed' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.repository.default_branch }}
          sparse-checkout: .github
          persist-credentials: false
      - name: Remove
        env:
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: bash .github/livingwiki/publish.sh remove "$NUMBER"
