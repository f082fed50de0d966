id: gcp-run-no-default-service-account
title: Cloud Run service, job or function must not run as a default service account
description: A default account often holds Editor, so a flaw in the code hands over the project.
fix: Create a service account for the workload, and name it as the account to run as.
severity: medium
enforcement: disabled
source: https://cloud.google.com/run/docs/securing/service-identity
controls: [AC-6]
match:
  types: [RunService, RunServiceV2, RunJob, Function, FunctionV2]
variables:
  - name: account
    expression: |-
      resource.type.startsWith('gcp:cloudrun/') ? self.?template.?spec.?serviceAccountName
      : resource.type.startsWith('gcp:cloudrunv2/service') ? self.?template.?serviceAccount
      : resource.type.startsWith('gcp:cloudrunv2/job') ? self.?template.?template.?serviceAccount
      : resource.type.startsWith('gcp:cloudfunctions/') ? self.?serviceAccountEmail
      : self.?serviceConfig.?serviceAccountEmail
  - name: dependsOnAccount
    expression: >-
      size(dependenciesOf(self.?template, 'ServiceAccount')) > 0 ||
      size(dependenciesOf(self.?serviceAccountEmail, 'ServiceAccount')) > 0 ||
      size(dependenciesOf(self.?serviceConfig, 'ServiceAccount')) > 0
validations:
  - name: account
    expression: >-
      !isKnown(variables.account) && variables.dependsOnAccount ||
      !variables.account.orValue('').matches(variables.defaultAccount)
    message: The code runs as a default service account
tests:
  - {name: a service, inputs: {}, expect: violation, path: template.spec.serviceAccountName}
  - {name: a v2 service, type: RunServiceV2, expect: violation, path: template.serviceAccount}
  - name: a job with an account of its own
    type: RunJob
    inputs: {template: {template: {serviceAccount: job@shop.iam.gserviceaccount.com}}}
    expect: pass
  - name: App Engine's account
    type: Function
    inputs: {serviceAccountEmail: shop@appspot.gserviceaccount.com}
    expect: violation
  - name: a new account
    type: FunctionV2
    inputs: {serviceConfig: {serviceAccountEmail: !unknown later}}
    propertyDependencies: {serviceConfig: [app]}
    resources: [{type: ServiceAccount, name: app}]
    expect: pass
  - name: not known yet
    type: Function
    inputs: {serviceAccountEmail: !unknown x}
    expect: unknown
