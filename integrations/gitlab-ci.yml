# Add to .gitlab-ci.yml. Set the masked CI/CD variable GITLAB_TOKEN to a project
# access token with the Reporter role and the api scope.
kafkalint:
  stage: test
  image: golang:1.26
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  # Two runs at once could each post the same comment.
  resource_group: kafkalint-$CI_MERGE_REQUEST_IID
  script:
    - go install github.com/kafkalint/kafkalint/cmd/kafkalint@latest # pin this to a release
    - kafkalint review ./...
