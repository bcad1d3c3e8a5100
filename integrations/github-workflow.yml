# Save as .github/workflows/kafkalint.yml.
name: kafkalint

on: pull_request

permissions:
  contents: read
  pull-requests: write

# Two runs at once could each post the same comment.
concurrency:
  group: kafkalint-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # the merge commit and its parents
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: kafkalint/kafkalint@main # pin this to a release's commit
