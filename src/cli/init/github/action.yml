name: Install livingwiki
description: Takes livingwiki from the cache, else from its release, and else compiles it.
inputs:
  repository:
    description: The URL of livingwiki's git repository.
    required: true
  revision:
    description: A commit, tag or branch of it. The default is its newest release, else its HEAD.
    default: ""
  token:
    description: A token that can read it, if it is private.
    default: ""
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      env:
        REPOSITORY: ${{ inputs.repository }}
        REVISION: ${{ inputs.revision }}
        SOURCE_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/install.sh" resolve
    - id: cache
      uses: actions/cache@v6
      with:
        path: ~/.livingwiki
        key: livingwiki-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.commit }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        REPOSITORY: ${{ inputs.repository }}
        REVISION: ${{ steps.source.outputs.commit }}
        SOURCE_TOKEN: ${{ inputs.token }}
        GH_TOKEN: ${{ inputs.token || github.token }}
      run: bash "$GITHUB_ACTION_PATH/install.sh" install
