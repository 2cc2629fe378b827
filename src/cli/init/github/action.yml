name: Install livingwiki
description: Builds livingwiki from its git repository, or takes it from the cache.
inputs:
  repository:
    description: The URL of livingwiki's git repository.
    required: true
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      env:
        REPOSITORY: ${{ inputs.repository }}
      run: |
        : "${REPOSITORY:?set the repository variable LIVINGWIKI_GIT to the URL of the git repository of livingwiki}"
        echo "commit=$(git ls-remote "$REPOSITORY" HEAD | head -n 1 | cut -f 1)" >> "$GITHUB_OUTPUT"
        echo "$HOME/.livingwiki/bin" >> "$GITHUB_PATH"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ~/.livingwiki
        key: livingwiki-${{ runner.os }}-${{ steps.source.outputs.commit }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        REPOSITORY: ${{ inputs.repository }}
        COMMIT: ${{ steps.source.outputs.commit }}
      run: cargo install --locked --git "$REPOSITORY" --rev "$COMMIT" --root "$HOME/.livingwiki" livingwiki
