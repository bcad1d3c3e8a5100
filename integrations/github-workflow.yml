# Save as .github/workflows/kafkalint.yml.
name: kafkalint

on:
  pull_request:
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
      - uses: actions/checkout@v5
        with:
          # A pull request needs the merge commit's parents; a merge queue's base can be further back.
          fetch-depth: ${{ github.event_name == 'merge_group' && '0' || '2' }}
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: kafkalint/kafkalint@main # pin this to a release's commit
