#!/usr/bin/env bash
# Asks Pages to build, since GitHub does not promise that a workflow's push starts a build.
# destination.sh sets IS_FOR_PAGES.
set -euo pipefail

[[ $IS_FOR_PAGES == true ]] || exit 0
refusal=$(gh api --silent -X POST "repos/$GITHUB_REPOSITORY/pages/builds" 2>&1) && exit 0

if [[ $refusal == *'HTTP 404'* || $refusal == *'does not have a GitHub Pages site'* ]]; then
  echo "::notice title=livingwiki::Pages is off. To show the wiki, let it serve the branch $WIKI_BRANCH under Settings → Pages." >&2
  exit 0
fi
echo "::error title=livingwiki::The branch $WIKI_BRANCH is up to date, but Pages refused to build, and may \
show an older wiki. GitHub said: ${refusal//$'\n'/ }. If that is its limit of about ten builds an hour, \
run this job again later. If it refuses access, the job's permissions need 'pages: write'." >&2
exit 1
