# A finding can depend on any package, so the hooks check them all instead of the staged files.
- id: kafkalint
  name: kafkalint
  description: Check all Kafka producer code.
  entry: kafkalint
  language: golang
  files: (\.go|(^|/)go\.(mod|work)|(^|/)\.kafkalint\.ya?ml)$
  pass_filenames: false

- id: kafkalint-new
  name: kafkalint (new findings)
  description: Report only the findings that this commit introduces.
  entry: kafkalint -new-from-rev=HEAD
  language: golang
  files: (\.go|(^|/)go\.(mod|work)|(^|/)\.kafkalint\.ya?ml)$
  pass_filenames: false
