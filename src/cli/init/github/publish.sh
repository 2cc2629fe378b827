#!/usr/bin/env bash
# Puts a folder on the gh-pages branch, and leaves the rest of that branch as it is.
#   publish.sh site FOLDER          the wiki itself; open previews stay
#   publish.sh preview N FOLDER     the preview of pull request N
#   publish.sh remove N             takes that preview away
# REMOTE is the repository to push to, with any credentials that it needs.
set -euo pipefail
: "${REMOTE:?set REMOTE to the repository to push to}"

action=$1
folder=$(realpath "${!#}")
target=.
if [[ $action != site ]]; then
  [[ $2 =~ ^[0-9]+$ ]] || { echo "not the number of a pull request: $2" >&2; exit 2; }
  target=pr-preview/$2
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

attempt() {
  rm -rf "$work/pages"
  git init --quiet --initial-branch=gh-pages "$work/pages"
  cd "$work/pages"
  if [[ -n $(git ls-remote --heads "$REMOTE" gh-pages) ]]; then
    git pull --quiet --depth=1 "$REMOTE" gh-pages
  fi
  if [[ $action == site ]]; then
    find . -mindepth 1 -maxdepth 1 ! -name .git ! -name pr-preview ! -name CNAME -exec rm -rf {} +
  else
    rm -rf "$target"
  fi
  if [[ $action != remove ]]; then
    mkdir -p "$target"
    cp -R "$folder/." "$target"
    rm -f "$target"/.livingwiki-*
  fi
  # Without this, Pages runs Jekyll, which drops some files.
  touch .nojekyll
  git add --all --force
  git diff --cached --quiet && return
  git -c user.name=livingwiki -c user.email=livingwiki@users.noreply.github.com commit --quiet -m "$action $target"
  git push --quiet "$REMOTE" gh-pages
}

# A push is refused when another job got there first. Starting again from its commit loses neither.
for try in 1 2 3 4 5 6 7 8; do
  set +e
  (set -e; attempt)
  status=$?
  set -e
  ((status == 0)) && exit 0
  sleep $((RANDOM % try + 1))
done
echo "could not push to gh-pages" >&2
exit 1
