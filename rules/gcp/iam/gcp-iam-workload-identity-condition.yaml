id: gcp-iam-workload-identity-condition
title: Identity provider with a shared issuer must have a condition
description: >-
  GitHub, GitLab, HCP Terraform and Google sign tokens for all their customers. Without a condition,
  a stranger's pipeline gets into the pool as well.
fix: Set attributeCondition, for example to assertion.repository_owner_id == '123'.
severity: high
enforcement: advisory
source: https://cloud.google.com/iam/docs/workload-identity-federation-with-deployment-pipelines
controls: [AC-3, IA-8]
match:
  types: ["gcp:iam/workloadIdentityPoolProvider:WorkloadIdentityPoolProvider"]
params:
  sharedIssuers:
    - https://token.actions.githubusercontent.com
    - https://gitlab.com
    - https://app.terraform.io
    - https://accounts.google.com
validations:
  - name: condition
    expression: >-
      self.?disabled.orValue(false) || !params.sharedIssuers.exists(issuer,
      self.?oidc.?issuerUri.orValue('').lowerAscii() in [issuer, issuer + '/']) ||
      !(self.?attributeCondition.orValue('').trim() in ['', 'true'])
    message: The provider accepts the tokens of each of the issuer's customers
tests:
  - name: one group
    inputs:
      oidc: {issuerUri: "https://gitlab.com"}
      attributeCondition: assertion.namespace_id == '1'
    expect: pass
  - name: an issuer of your own
    inputs: {oidc: {issuerUri: "https://id.example.com"}}
    expect: pass
  - name: no condition
    inputs: {oidc: {issuerUri: "https://GitLab.com/"}}
    expect: violation
    path: attributeCondition
  - name: a condition that always holds
    inputs: {oidc: {issuerUri: "https://app.terraform.io"}, attributeCondition: " true "}
    expect: violation
