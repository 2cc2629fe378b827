#!/bin/sh
# Stands in for `gh`. It notes each comment and each request for a Pages build, knows of a comment
# on pull request 2 only, and has a binary for the release v0.1.0 only.

# Answers as `gh api` does. Status 0 is a network failure, which has no body.
answer() {
  case $1 in
    200) echo "$2"; exit 0 ;;
    0) echo "error connecting to api.github.com" >&2 ;;
    *) echo "{\"message\": \"Refused\", \"status\": \"$1\"}"; echo "gh: Refused (HTTP $1)" >&2 ;;
  esac
  exit 1
}

# The file holds a status and a body.
answer_from() {
  read -r status body < "$HOME/answers/$1"
  answer "$status" "$body"
}

[ "$1" != api ] || [ -n "$GH_TOKEN" ] || exit 4
case "$*" in
  "api repos/$GITHUB_REPOSITORY") answer_from repository ;;
  "api repos/$GITHUB_REPOSITORY/pages") [ -n "$PAGES_PERMISSION" ] || answer 403; answer_from pages ;;
  */pages/builds) echo build >> "$HOME/builds"; [ ! -f "$HOME/answers/build" ] || answer_from build ;;
  */pulls/*)
    [ -n "$PULLS_PERMISSION" ] || answer 403
    [ -f "$HOME/answers/pull-${2##*/}" ] || answer 200 open
    answer_from "pull-${2##*/}" ;;
  */contents/*) git --git-dir="$HOME/remote.git" cat-file -e "${7#ref=}:${2#*/contents/}" 2> /dev/null || answer 404 ;;
  *--method*) echo "$4 $5" >> "$HOME/calls" ;;
  *issues/2/*) echo 77 ;;
  "release download v0.1.0 "*livingwiki-Linux-X64.tar.gz) tar -czf "$7" -C "$HOME/release" livingwiki ;;
  "release download v0.1.0 "*SHA256SUMS)
    cd "$RUNNER_TEMP" && sha256sum livingwiki-*.tar.gz > "$7"
    [ ! -f "$HOME/answers/damaged" ] || echo more >> livingwiki-Linux-X64.tar.gz ;;
  release*) exit 1 ;;
esac
