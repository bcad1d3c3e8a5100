name: kafkalint
description: Find Kafka producer code that loses ordering, duplicates messages or partitions them wrongly.
branding:
  icon: shuffle
  color: gray-dark

inputs:
  mode:
    description: >-
      "review" comments on what a pull request introduces, "check" annotates every finding,
      and "auto" reviews on pull_request, pull_request_target and merge_group events and checks on all others.
    default: auto
  packages:
    description: Package patterns, separated by spaces.
    default: ./...
  args:
    description: More flags for kafkalint, separated by spaces.
    default: ""
  working-directory:
    description: The directory to run in.
    default: .
  fail-on-findings:
    description: Set to "false" to pass despite findings. Code that could not be checked always fails.
    default: "true"
  token:
    description: The token that posts the review.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Build kafkalint
      shell: bash
      env:
        GOTOOLCHAIN: auto
        GOWORK: "off"
        GOFLAGS: -buildvcs=false
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/kafkalint-bin/" ./cmd/kafkalint

    - name: Run kafkalint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        MODE: ${{ inputs.mode }}
        PACKAGES: ${{ inputs.packages }}
        ARGS: ${{ inputs.args }}
        FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        case "$MODE/$GITHUB_EVENT_NAME" in
          review/* | auto/pull_request | auto/pull_request_target | auto/merge_group) mode=review ;;
          check/* | auto/*) mode=-format=github ;;
          *) echo "::error::mode must be auto, review or check"; exit 2 ;;
        esac
        if [ "$GITHUB_EVENT_NAME" = pull_request_target ]; then
          # A stranger's go.mod must not choose the toolchain, nor a server for git or hg to talk to.
          export GOTOOLCHAIN=local GOVCS='private:git,*:off'
        fi
        set -o noglob # the inputs are split into words, and not expanded otherwise
        status=0
        "$RUNNER_TEMP/kafkalint-bin/kafkalint" "$mode" $ARGS $PACKAGES || status=$?
        if [ "$status" = 1 ] && [ "$FAIL_ON_FINDINGS" = false ]; then
          exit 0
        fi
        exit "$status"
