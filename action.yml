name: Cornerstone
description: Install stone, and run its gate on a pull request

inputs:
  release-url:
    description: Where the releases of stone are served. By default the variable STONE_RELEASE_URL
    default: ""
  version:
    description: The version of stone, or "latest". By default the version of this action
    default: ""
  gate:
    description: Run `stone gate` on a pull request. It needs a checkout with `fetch-depth` 0
    default: "true"

runs:
  using: composite
  steps:
    - name: Install stone
      shell: bash
      env:
        INPUT_URL: ${{ inputs.release-url }}
        INPUT_VERSION: ${{ inputs.version }}
      run: |
        export STONE_RELEASE_URL="${INPUT_URL:-${STONE_RELEASE_URL:-}}"
        if [ -z "$STONE_RELEASE_URL" ]; then
          echo "Cannot install stone: set the input release-url, or the variable STONE_RELEASE_URL" >&2
          exit 1
        fi
        own="$(sed -n 's/^export const VERSION = "\(.*\)";$/\1/p' "$GITHUB_ACTION_PATH/src/platform/version.ts")"
        export STONE_VERSION="${INPUT_VERSION:-$own}" STONE_INSTALL_DIR="$RUNNER_TEMP/stone"
        if [ "$RUNNER_OS" = Windows ]; then
          pwsh -NoProfile -File "$GITHUB_ACTION_PATH/scripts/install.ps1"
        else
          sh "$GITHUB_ACTION_PATH/scripts/install.sh"
        fi
        echo "$STONE_INSTALL_DIR" >> "$GITHUB_PATH"
    - name: Run the gate
      if: inputs.gate == 'true' && github.event_name == 'pull_request'
      shell: bash
      env:
        PR_BASE: ${{ github.base_ref }}
        PR_BRANCH: ${{ github.head_ref }}
        PR_LABELS: ${{ join(github.event.pull_request.labels.*.name, ',') }}
        PR_BODY: ${{ github.event.pull_request.body }}
      run: |
        printf '%s' "$PR_BODY" | stone gate --with-install --format github --body - \
          --base="origin/$PR_BASE" --branch="$PR_BRANCH" --labels="$PR_LABELS"
