# Copy to the root of your repository. "golangci-lint custom" then builds ./custom-gcl.
version: v2.15.0
plugins:
  - module: github.com/kafkalint/kafkalint
    import: github.com/kafkalint/kafkalint/golangci
    version: latest # pin a release here
