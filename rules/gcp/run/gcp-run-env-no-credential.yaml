id: gcp-run-env-no-credential
title: Cloud Run service, job or function must not hold credentials in its environment
description: >-
  Everyone who can view the service sees its variables, even those that were passed as Pulumi
  secrets. A value that only points to a secret or a file passes.
fix: Store the value in Secret Manager, and refer to it from the variable.
severity: high
enforcement: advisory
source: https://cloud.google.com/functions/docs/configuring/env-var
controls: [IA-5, SC-28]
params:
  names: [PASSWORD, PASSWD, SECRET, TOKEN, API_KEY, PRIVATE_KEY, SECRET_KEY, SECRET_ACCESS_KEY]
subjects:
  functionVariable:
    Function: [environmentVariables.*, buildEnvironmentVariables.*]
    FunctionV2: [serviceConfig.environmentVariables.*, buildConfig.environmentVariables.*]
hideValues: true
variables:
  - name: credentialName
    expression: r'(?i)(^|_)(\Q' + params.names.join(r'\E|\Q') + r'\E)$'
  - name: pointerOrNothing
    expression: "'^(projects/|sm://|/|$)'"
validations:
  - name: container
    subject: runContainer
    forEach: envs[*]
    expression: >-
      !item.?name.orValue('').matches(variables.credentialName) ||
      string(item.?value.orValue('')).matches(variables.pointerOrNothing)
    messageExpression: item.?name.orValue('') + ' holds a credential that each viewer can read'
  - name: function
    subject: functionVariable
    expression: >-
      !key.matches(variables.credentialName) || string(item).matches(variables.pointerOrNothing)
    messageExpression: key + ' holds a credential that each viewer can read'
tests:
  - name: references, files and other names
    type: RunServiceV2
    inputs:
      template:
        containers:
          - envs:
              - {name: DB_PASSWORD, valueSource: {secretKeyRef: {secret: db}}}
              - {name: PRIVATE_KEY, value: /secrets/key.pem}
              - {name: TOKEN_URL, value: example}
    expect: pass
  - name: a Pulumi secret
    type: RunService
    inputs:
      template: {spec: {containers: [{envs: [{name: db_password, value: !secret example}]}]}}
    expect: violation
    path: template.spec.containers[0].envs[0]
  - name: a function
    type: FunctionV2
    inputs: {buildConfig: {environmentVariables: {NPM_TOKEN: example}}}
    expect: violation
  - name: not known yet
    type: Function
    inputs: {environmentVariables: {API_KEY: !unknown later}}
    expect: unknown
