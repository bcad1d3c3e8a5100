# Save as .github/workflows/kafkalint.yml, in place of github-workflow.yml, to comment on pull requests from forks too.
#
# This job holds a token that can write, and a stranger's code. kafkalint only reads that code.
# Add no step that builds, tests or generates it, no local action and no secret.
name: kafkalint

on:
  pull_request_target:
  merge_group:

permissions:
  contents: read
  pull-requests: write

# Two runs at once could each post the same comment.
concurrency:
  group: kafkalint-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      # Before the checkout, and with no cache, so that the pull request has no say in either.
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha || github.sha }}
          allow-unsafe-pr-checkout: true
          fetch-depth: 0
          persist-credentials: false
      - uses: kafkalint/kafkalint@main # pin this to a release's commit
