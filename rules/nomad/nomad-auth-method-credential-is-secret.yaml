id: nomad-auth-method-credential-is-secret
title: Auth method's credentials must be secret
description: >-
  A value that is not a Pulumi secret is stored in the state as plain text, and shows in previews
  and their logs.
fix: Pass a Pulumi secret, as from config.requireSecret, and rotate the credential.
severity: high
enforcement: advisory
source: https://www.pulumi.com/docs/iac/concepts/secrets/
controls: [IA-5(7)]
match:
  types: [AuthMethod]
subjects:
  credential:
    AuthMethod:
      - {name: client-secret, path: config.oidcClientSecret}
      - {name: private-key, path: config.oidcClientAssertion.privateKey.pemKey}
validations:
  - subject: credential
    expression: isSecret(item) || item == ''
    message: This credential is not marked as a secret
tests:
  - {name: marked, inputs: {config: {oidcClientSecret: !secret example}}, expect: pass}
  - {name: inside a secret, inputs: {config: !secret {oidcClientSecret: example}}, expect: pass}
  - {name: plain, inputs: {config: {oidcClientSecret: example}}, expect: violation}
  - name: a plain key
    inputs: {config: {oidcClientAssertion: {privateKey: {pemKey: example}}}}
    expect: violation
  - {name: may yet be one, inputs: {config: {oidcClientSecret: !unknown later}}, expect: unknown}
