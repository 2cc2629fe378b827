#!/usr/bin/env bash
# Fetches each submodule with its history, since notes or the doc may lie in one.
# One that cannot be fetched may have nothing to do with the wiki. If it has, the build fails.
# SUBMODULE_TOKEN is offered to GITHUB_SERVER_URL alone.
set -euo pipefail

[[ -f .gitmodules ]] || exit 0
export GIT_TERMINAL_PROMPT=0
# shellcheck disable=SC2016 # git expands the token, so that it is in no command line.
settings=(
  -c "credential.$GITHUB_SERVER_URL.helper="'!f() { echo username=x-access-token; echo "password=$SUBMODULE_TOKEN"; }; f'
  # A runner has no SSH key.
  -c "url.$GITHUB_SERVER_URL/.insteadOf=git@${GITHUB_SERVER_URL#*://}:"
)
while IFS= read -r -d '' entry; do
  [[ $entry == 160000* ]] || continue
  path=${entry#*$'\t'}
  git "${settings[@]}" submodule --quiet update --init --recursive --checkout --no-recommend-shallow -- "$path" < /dev/null ||
    echo "::warning title=livingwiki::The submodule ${path//$'\n'/ } could not be fetched. If it is private, \
put a token that can read it in the secret LIVINGWIKI_SUBMODULE_TOKEN." >&2
done < <(git ls-files --stage -z)
