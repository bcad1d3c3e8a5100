# Add to .gitlab-ci.yml. Set the masked CI/CD variable GITLAB_TOKEN to an access token
# with the api scope: a project's with the Reporter role or, on GitLab.com's Free tier, the personal
# token of a separate account that is a Reporter of the project.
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
