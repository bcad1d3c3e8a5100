# Merge into your .golangci.yml, and run ./custom-gcl in place of golangci-lint.
version: "2"

linters:
  enable:
    - kafkalint
  settings:
    custom:
      kafkalint:
        type: module
        description: Checks keys, partitioners and delivery guarantees in Kafka producers.
        original-url: https://github.com/kafkalint/kafkalint
        # Optional. These take the keys of .kafkalint.yml, and override that file.
        # settings:
        #   topics:
        #     - match: "billing.*"
        #       ordered: true
        #   rules:
        #     hotkey: off

# The defaults hide findings: one producer often has several on one line.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
