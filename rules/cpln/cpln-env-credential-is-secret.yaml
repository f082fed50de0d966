id: cpln-env-credential-is-secret
title: Credentials in environment variables must be secret
description: >-
  A value that is not a Pulumi secret is stored in the state as plain text, and shows in previews
  and their logs.
fix: >-
  Refer to a Control Plane secret with cpln://secret/NAME, or pass a Pulumi secret, as from
  config.requireSecret.
severity: high
enforcement: advisory
source: https://www.pulumi.com/docs/iac/concepts/secrets/
controls: [IA-5(7)]
match:
  types: [Workload, Gvc]
params:
  names: [PASSWORD, PASSWD, SECRET, TOKEN, API_KEY, PRIVATE_KEY, SECRET_KEY, SECRET_ACCESS_KEY]
variables:
  - name: credentialName
    expression: r'(?i)(^|_)(\Q' + params.names.join(r'\E|\Q') + r'\E)$'
validations:
  - subject: env
    expression: >-
      !key.matches(variables.credentialName) || isSecret(item) || string(item) == '' ||
      string(item).startsWith('cpln://') || string(item).contains('$(')
    messageExpression: key + ' holds a credential as plain text'
tests:
  - name: secrets, references and other names
    inputs:
      containers:
        - env: {DB_PASSWORD: !secret example, TOKEN: "cpln://secret/api", TOKEN_URL: example}
    expect: pass
  - {name: all of env is secret, type: Gvc, inputs: {env: !secret {TOKEN: example}}, expect: pass}
  - name: plain text in a container
    inputs: {containers: [{env: {db_password: example}}]}
    expect: violation
    path: containers[0].env.db_password
  - {name: plain text in a GVC, type: Gvc, inputs: {env: {API_KEY: example}}, expect: violation}
  - {name: not known yet, type: Gvc, inputs: {env: {API_KEY: !unknown later}}, expect: unknown}
