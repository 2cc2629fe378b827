#!/usr/bin/env bash
# The two halves of action.yml, between which it looks in the cache.
#   install.sh resolve    finds the commit that REVISION names in REPOSITORY
#   install.sh install    puts the livingwiki of the commit REVISION in ~/.livingwiki/bin
set -euo pipefail

fail() {
  echo "::error title=livingwiki::$1"
  exit 1
}

[[ -n ${REPOSITORY:-} ]] || fail "No source to install livingwiki from. Write the workflows with \
'livingwiki init --ci github --source URL', or set the repository variable LIVINGWIKI_GIT, which \
pull requests from forks do not get."
# A runner has no SSH key.
source=${REPOSITORY/#git@github.com:/https://github.com/}
home=$HOME/.livingwiki

export GIT_TERMINAL_PROMPT=0 CARGO_NET_GIT_FETCH_WITH_CLI=true
if [[ -n ${SOURCE_TOKEN:-} ]]; then
  # shellcheck disable=SC2016 # git expands the token, so that it is in no command line.
  export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=credential.helper \
    GIT_CONFIG_VALUE_0='!f() { echo username=x-access-token; echo "password=$SOURCE_TOKEN"; }; f'
fi

# Sets `refs` to lines of "COMMIT NAME", the highest version first. An annotated tag is listed
# twice, and the line that names its commit comes first.
list_refs() {
  refs=$(git ls-remote -- "$source") || fail "Cannot read $source. If it is private, put a token \
that can read it in the secret LIVINGWIKI_TOKEN."
  refs=$(sort --key=2 --version-sort --reverse <<< "$refs" | sed -E 's/\^\{\}$//')
}

resolve() {
  local commit=${REVISION:-}
  if [[ ! $commit =~ ^[0-9a-f]{40}$ ]]; then
    list_refs
    commit=$(awk -v name="$commit" '
      name == "" && ($2 ~ /^refs\/tags\/v[0-9.]+$/ || $2 == "HEAD") { print $1; exit }
      $2 == name || $2 == "refs/tags/" name || $2 == "refs/heads/" name { print $1; exit }' <<< "$refs")
    [[ -n $commit ]] || fail "$source has no tag or branch '${REVISION:-HEAD}'."
  fi
  echo "commit=$commit" >> "$GITHUB_OUTPUT"
  echo "$home/bin" >> "$GITHUB_PATH"
}

# Fails if the release has no binary with a checksum. One that differs from its checksum ends the run.
download() {
  local name=livingwiki-$RUNNER_OS-$RUNNER_ARCH.tar.gz file listed
  for file in "$name" SHA256SUMS; do
    gh release download "$1" --repo "${source%.git}" --output "$RUNNER_TEMP/$file" --clobber --pattern "$file" || return
  done
  listed=$(awk -v name="$name" '$2 == name { print $1 }' "$RUNNER_TEMP/SHA256SUMS")
  [[ "$listed  -" == "$(sha256sum < "$RUNNER_TEMP/$name")" ]] ||
    fail "$name of the release $1 does not match its line in SHA256SUMS, and is not installed."
  mkdir -p "$home/bin" && tar -xzf "$RUNNER_TEMP/$name" -C "$home/bin" && "$home/bin/livingwiki" --version
}

install() {
  list_refs
  local release
  release=$(awk -v commit="$REVISION" '$1 == commit && $2 ~ /^refs\/tags\/v/ { print substr($2, 11); exit }' <<< "$refs")
  if [[ -n $release ]] && download "$release"; then
    return
  fi
  echo "::notice title=livingwiki::$REVISION has no released binary for this runner, so it is compiled."
  cargo install --force --locked --git "$source" --rev "$REVISION" --root "$home" livingwiki
}

case $1 in
  resolve) resolve ;;
  install) install ;;
  *) fail "install.sh takes 'resolve' or 'install'" ;;
esac
