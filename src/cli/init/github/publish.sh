#!/usr/bin/env bash
# Puts a folder on the branch WIKI_BRANCH, and leaves the rest of that branch as it is.
#   publish.sh site FOLDER          the wiki itself; open previews stay
#   publish.sh preview N FOLDER     the preview of pull request N
#   publish.sh remove N             takes that preview away
# Each also takes away the previews of closed pull requests, for which GH_TOKEN must be able to ask.
# REMOTE is the repository to push to, with any credentials that it needs.
#
# Only the names of the branch's files are downloaded. The new commit is made in git's index.
set -euo pipefail
: "${REMOTE:?set REMOTE to the repository to push to}"
branch=${WIKI_BRANCH:?set WIKI_BRANCH to the branch that destination.sh chose}

action=$1
folder=$(realpath "${!#}")
target=.
if [[ $action != site ]]; then
  [[ $2 =~ ^[0-9]+$ ]] || { echo "not the number of a pull request: $2" >&2; exit 2; }
  target=pr-preview/$2
fi

# Marks a branch as one that this script may overwrite.
marker=.livingwiki
not_ours=3

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The index's files, but for those that outlive a new version of the wiki.
wiki_files() {
  git ls-files "$@" -- . ':!pr-preview' ':!CNAME' ':!.nojekyll'
}

has() {
  [[ -n $(git ls-files -- "$1") ]]
}

# A branch from before the marker is known by two files that every wiki has.
is_ours() {
  has "$marker" || [[ -z $(wiki_files) ]] || { has health.html && has assets/words.js; }
}

# GitHub runs no workflow when a pull request with a conflict is closed. A preview goes only on its
# word that the request is closed, so a failed call, or one opened just now, loses nothing.
drop_closed_previews() {
  local number state
  for number in $(git ls-files -- pr-preview | sed -nE 's|^"?pr-preview/([0-9]+)/.*|\1|p' | sort -u); do
    if ! state=$(gh api "repos/$GITHUB_REPOSITORY/pulls/$number" --jq .state); then
      echo "::warning title=livingwiki::GitHub did not say whether pull request $number is open, so its preview stays." >&2
    elif [[ $state == closed ]]; then
      git ls-files -z -- "pr-preview/$number" > ../stale
      git update-index --force-remove -z --stdin < ../stale
    fi
  done
}

attempt() {
  cd "$work"
  rm -rf pages
  git init --quiet pages
  cd pages
  git remote add origin "$REMOTE"
  local parent=() tip tree commit
  tip=$(git ls-remote origin "refs/heads/$branch")
  if [[ -n $tip ]]; then
    git fetch --quiet --no-tags --depth=1 --filter=blob:none origin "refs/heads/$branch"
    parent=(-p "$(git rev-parse FETCH_HEAD)")
    git read-tree FETCH_HEAD
  elif [[ $action == remove ]]; then
    return
  fi
  is_ours || return "$not_ours"

  if [[ $action == site ]]; then wiki_files -z; else git ls-files -z -- "$target"; fi > ../stale
  git update-index --force-remove -z --stdin < ../stale
  if [[ $action != remove ]]; then
    mkdir -p "$target"
    cp -R "$folder/." "$target"
    rm -f "$target"/.livingwiki-*
  fi
  # Without .nojekyll, Pages runs Jekyll, which drops some files.
  touch .nojekyll "$marker"
  git -c core.autocrlf=false add --force --ignore-removal .
  drop_closed_previews

  tree=$(git write-tree --missing-ok)
  [[ -n $tip && $tree == "$(git rev-parse 'FETCH_HEAD^{tree}')" ]] && return
  commit=$(git -c user.name=livingwiki -c user.email=livingwiki@users.noreply.github.com \
    commit-tree "${parent[@]}" -m "$action $target" "$tree")
  # A thin pack would be made of differences from the old files, and so would download them.
  git push --quiet --no-thin origin "$commit:refs/heads/$branch"
}

# A push is refused when another job got there first. Starting again from its commit loses neither.
for try in 1 2 3 4 5 6 7 8; do
  set +e
  (set -e; attempt)
  status=$?
  set -e
  ((status == 0)) && exit 0
  if ((status == not_ours)); then
    echo "::error title=livingwiki::The branch $branch holds a site that livingwiki did not publish, \
and is left as it is. Delete it, or name another branch in the repository variable LIVINGWIKI_BRANCH." >&2
    exit 1
  fi
  sleep $((RANDOM % try + 1))
done
echo "could not push to $branch" >&2
exit 1
