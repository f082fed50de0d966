id: aws-codebuild-no-credentials-in-source-url
title: CodeBuild source URL must not hold a credential
description: Whoever may describe the project can read the URL, and it shows in build logs.
fix: >-
  Remove the credential from the URL and revoke it. Connect through CodeConnections or Secrets
  Manager.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/codebuild-controls.html#codebuild-1
controls: [IA-5, SA-3]
hideValues: true
subjects:
  location: {BuildProject: [source.location, "secondarySources[*].location"]}
validations:
  - name: url
    subject: location
    expression: >-
      !item.matches('^(?i:https?)://[^/@:]*:[^/@]+@') &&
      !item.matches('^(?i:https?)://(gh[pousr]_|github_pat_|glpat-)[^/@]*@')
tests:
  - name: only a user name
    inputs: {source: {location: "https://ci@example.com/shop.git"}}
    expect: pass
  - name: a password
    inputs: {source: {location: "https://ci:example@example.com/shop.git"}}
    expect: violation
    path: source.location
  - name: a token
    inputs: {secondarySources: [{location: "https://ghp_example@example.com/shop.git"}]}
    expect: violation
