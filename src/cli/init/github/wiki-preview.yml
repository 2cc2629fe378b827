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
  PAGES_BRANCH: ${{ vars.LIVINGWIKI_BRANCH }}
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
      # The doc's versions are its commits. `fetch-depth: 0` would download gh-pages as well.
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
      - name: Check
        run: livingwiki --root "$SITE_ROOT" check --base "$BASE" --format github
      # Only the changed pages are kept. The rest lead to `base_url`, or without one to Pages.
      - name: Preview
        env:
          GH_TOKEN: ${{ github.token }}
          PAGES_URL: ${{ vars.LIVINGWIKI_URL }}
        run: |
          host=${GITHUB_REPOSITORY_OWNER,,}.github.io name=${GITHUB_REPOSITORY#*/}
          if [[ ${name,,} == "$host" ]]; then usual=https://$host/; else usual=https://$host/$name/; fi
          pages=${PAGES_URL:-$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url 2> /dev/null)} || pages=
          livingwiki --root "$SITE_ROOT" preview --base "$BASE" --out "$RUNNER_TEMP/preview" \
            --changed-only --published-at "${pages:-$usual}"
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
      # Pages holds 1 GB, for the wiki and all open previews together.
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: |
          preview=$RUNNER_TEMP/preview
          if (($(du --summarize --apparent-size --block-size=MB "$preview" | cut -d M -f 1) <= 50)); then
            bash .github/livingwiki/publish.sh preview "$NUMBER" "$preview"
            site=$(sed -n 's/^<!-- published at \(.*\) -->$/\1/p' "$preview/summary.md")
            link="[Open the preview](${site}pr-preview/$NUMBER/preview.html)"
          else
            bash .github/livingwiki/publish.sh remove "$NUMBER"
            link="The preview is over 50 MB. [Download it]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID)."
          fi
          { cat "$preview/summary.md"; printf '\n%s\n' "$link"; } > "$RUNNER_TEMP/comment.md"
          gh api --silent -X POST "repos/$GITHUB_REPOSITORY/pages/builds" || echo "Pages does not serve the branch."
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

  remove:
    if: github.event.action == 'closed' && github.actor != 'dependabot[bot]' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.repository.default_branch }}
          sparse-checkout: .github
          persist-credentials: false
      - name: Remove
        env:
          GH_TOKEN: ${{ github.token }}
          REMOTE: https://x-access-token:${{ github.token }}@github.com/${{ github.repository }}.git
        run: |
          bash .github/livingwiki/publish.sh remove "$NUMBER"
          gh api --silent -X POST "repos/$GITHUB_REPOSITORY/pages/builds" || echo "Pages does not serve the branch."
