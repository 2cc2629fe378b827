#!/usr/bin/env bash
# Decides which branch gets the wiki and its previews, so that Pages never shows a private
# repository to everyone unasked.
#   destination.sh choose     sets WIKI_BRANCH and IS_FOR_PAGES for the job's later steps, and
#                             explains them in the run's summary. Fails if no branch is safe
#   destination.sh address    prints the address at which Pages is to serve that branch, if it is to
# GH_TOKEN must be able to read the repository's contents and its Pages settings.
# shellcheck disable=SC2016 # Backticks in single quotes are Markdown.
set -euo pipefail

named_branch=${LIVINGWIKI_BRANCH:-}
unserved_branch=site

errors=$(mktemp)
trap 'rm -f "$errors"' EXIT

ask_github() {
  local path=$1
  shift
  gh api "repos/$GITHUB_REPOSITORY$path" "$@" 2> "$errors"
}

was_not_found() {
  grep --quiet 'HTTP 404' "$errors"
}

# Sets `visibility` to public, private or unknown. An internal repository is private.
# The event's payload counts only if the API is silent, since a re-run repeats an old payload.
read_repository() {
  local answer
  answer=$(ask_github "") || { answer=; cat "$errors" >&2; }
  has_pages=$(jq '.has_pages' <<< "$answer" 2> /dev/null) || has_pages=
  case $(jq --raw-output '.visibility' <<< "$answer" 2> /dev/null) in
    public) visibility=public ;;
    private | internal) visibility=private ;;
    *) [[ ${EVENT_SAYS_PRIVATE:-} == false ]] && visibility=public || visibility=unknown ;;
  esac
}

# Sets `pages` to off, private, public or unknown, with its `served_branch` and `pages_url`.
read_pages() {
  local answer
  pages=unknown served_branch='' pages_url=''
  if answer=$(ask_github /pages); then
    served_branch=$(jq --raw-output '.source.branch // ""' <<< "$answer" 2> /dev/null) || return 0
    pages_url=$(jq --raw-output '.html_url // ""' <<< "$answer")
    if [[ $(jq '.public' <<< "$answer") == false ]]; then
      pages=private
    elif [[ -n $served_branch || $(jq --raw-output '.build_type' <<< "$answer") == workflow ]]; then
      pages=public
    fi
  # A 404 alone does not prove that Pages is off: GitHub also hides what a token may not read.
  elif [[ $has_pages == false ]]; then
    pages=off
  else
    cat "$errors" >&2
  fi
}

# GitHub may start to serve a new gh-pages by itself, so that name is unsafe even with Pages off.
could_be_served() {
  [[ ${1,,} == gh-pages || $1 == "$served_branch" ]] || [[ $pages == unknown && $1 != "$unserved_branch" ]]
}

# Sets `reason`, `is_for_pages`, and `branch`, which stays empty if no branch is safe.
decide() {
  branch='' is_for_pages=false
  if [[ $visibility == public ]]; then
    reason=public-repository branch=${named_branch:-gh-pages} is_for_pages=true
  elif [[ ${LIVINGWIKI_PUBLISH_TO_EVERYONE:-} == true ]]; then
    reason=asked branch=${named_branch:-gh-pages} is_for_pages=true
    [[ $served_branch != "$unserved_branch" ]] || branch=${named_branch:-$unserved_branch}
  elif [[ $pages == unknown && $has_pages == true ]]; then
    reason=no-answer
  elif [[ $pages == private ]]; then
    reason=unserved branch=${named_branch:-$unserved_branch}
    [[ $served_branch != gh-pages ]] || branch=${named_branch:-gh-pages}
    [[ $branch != "$served_branch" ]] || reason=private-pages is_for_pages=true
  elif [[ -n $named_branch ]] && ! could_be_served "$named_branch"; then
    reason=unserved branch=$named_branch
  elif ! could_be_served "$unserved_branch"; then
    reason=unserved branch=$unserved_branch
  else
    reason=all-served
  fi
}

pages_address() {
  local host=${GITHUB_REPOSITORY_OWNER,,}.github.io name=${GITHUB_REPOSITORY#*/}
  if [[ -n $pages_url ]]; then
    echo "$pages_url"
  elif [[ ${name,,} == "$host" ]]; then
    echo "https://$host/"
  else
    echo "https://$host/$name/"
  fi
}

# Adds a paragraph to the run's summary. A branch's name is shown as code, which a backtick would end.
say() {
  local format=$1
  shift
  # shellcheck disable=SC2059 # Every format is written in this file.
  printf "$format\n\n" "${@//\`/\'}" >> "$GITHUB_STEP_SUMMARY"
}

annotate() {
  echo "::$1 title=livingwiki::$2 See the run's summary."
}

# Looks for the two files by which publish.sh knows its own branches. Only a 404 rules a file out.
may_hold_a_wiki() {
  local file
  for file in .livingwiki assets/words.js; do
    if ask_github "/contents/$file" --silent --method GET --raw-field "ref=$1" || ! was_not_found; then
      return 0
    fi
  done
  return 1
}

warn_of_an_exposed_wiki() {
  [[ $reason == unserved || $reason == all-served ]] || return 0
  [[ $pages == public && -n $served_branch ]] && may_hold_a_wiki "$served_branch" || return 0
  annotate warning "An earlier wiki of this private repository may still be public."
  say '**An earlier wiki may still be public.** Pages shows the branch `%s` to everyone, and that branch seems to hold a wiki or previews. This run leaves it as it is. To take it down, turn Pages off under Settings → Pages, and delete the branch.' "$served_branch"
}

explain_hosting() {
  if [[ $visibility == unknown || $pages == unknown ]]; then
    annotate warning "GitHub did not say who could read a Pages site, so the wiki is kept off Pages."
    say 'GitHub did not say who could read a Pages site, so this run publishes to the branch `%s`, which is not meant for Pages.' "$branch"
  else
    say 'This repository is private, so this run publishes to the branch `%s`, which Pages does not serve.' "$branch"
  fi
  if [[ -n $named_branch && $named_branch != "$branch" ]]; then
    annotate warning "LIVINGWIKI_BRANCH is not followed, since Pages could show that branch to everyone."
    say 'The variable LIVINGWIKI_BRANCH names `%s`. It is not followed, since Pages could show that branch to everyone.' "$named_branch"
  fi
  say 'To read the wiki now, clone the branch and open `wiki/index.html`:'
  say '    git clone --depth 1 --branch %q %q wiki' "$branch" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
  say 'To host it for your team, serve that branch behind a sign-in, and set `base_url` in site.toml to its address. "Hosting privately" in docs/publishing.md of livingwiki gives every step.'
  say 'To put it on the open web instead, set the repository variable LIVINGWIKI_PUBLISH_TO_EVERYONE to `true`.'
}

explain() {
  case $reason in
    public-repository)
      say 'This run publishes to the branch `%s`. Once Pages serves that branch, the wiki is at <%s>.' "$branch" "$(pages_address)" ;;
    asked)
      say 'LIVINGWIKI_PUBLISH_TO_EVERYONE is `true`, so this run publishes to the branch `%s`. Once Pages serves that branch, **anyone** may be able to read the wiki at <%s>.' "$branch" "$(pages_address)" ;;
    private-pages)
      say 'GitHub reports that the Pages site is private, so this run publishes to its branch, `%s`. The wiki is at <%s>.' "$branch" "$(pages_address)" ;;
    unserved)
      explain_hosting ;;
    no-answer)
      annotate error "Nothing was published, since GitHub did not say who could read it."
      say '**Nothing was published.** This repository has a Pages site, and GitHub did not say which branch that shows to whom, so no branch is known to be safe. Run the job again. If it fails again, check that its `permissions` include `pages`, or turn Pages off under Settings → Pages.' ;;
    all-served)
      annotate error "Nothing was published, since Pages would show this private repository to everyone."
      say '**Nothing was published.** This repository is private, and Pages shows the branch `%s` to everyone. Turn Pages off or make it private under Settings → Pages, or name another branch in the repository variable LIVINGWIKI_BRANCH. If everyone is meant to read the wiki, set the variable LIVINGWIKI_PUBLISH_TO_EVERYONE to `true`.' "$served_branch" ;;
  esac
}

choose() {
  say '## Where the wiki is'
  warn_of_an_exposed_wiki
  explain
  [[ -n $branch ]] || exit 1
  printf 'WIKI_BRANCH=%s\nIS_FOR_PAGES=%s\n' "$branch" "$is_for_pages" >> "$GITHUB_ENV"
}

# A line break in the name would set further variables through GITHUB_ENV.
if [[ -n $named_branch ]] && ! git check-ref-format "refs/heads/$named_branch"; then
  echo "::error title=livingwiki::The repository variable LIVINGWIKI_BRANCH is not the name of a branch. Correct or delete it." >&2
  exit 1
fi
read_repository
read_pages
decide
case $1 in
  choose) choose ;;
  address) [[ $is_for_pages == false ]] || pages_address ;;
  *) echo "destination.sh takes 'choose' or 'address'" >&2; exit 2 ;;
esac
