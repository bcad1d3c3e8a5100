extends: org.yml
strict: false
tests: false
topics:
  - match: invoices
    ordered: false
    duplicates-ok: true
rules:
  roundrobin: error
  hotkey: off
exclude: ["gen/**"]
