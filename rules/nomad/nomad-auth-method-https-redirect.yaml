id: nomad-auth-method-https-redirect
title: Auth method must redirect logins over HTTPS
description: >-
  The redirect carries the login's authorization code, which plain HTTP shows to the network.
fix: Serve the Nomad UI over HTTPS. The CLI's http://localhost callback can stay.
severity: medium
enforcement: advisory
source: https://www.rfc-editor.org/rfc/rfc9700
controls: [SC-8]
match:
  types: [AuthMethod]
validations:
  - name: redirect
    forEach: config.allowedRedirectUris[*]
    expression: "!variables.cleartext"
tests:
  - name: the CLI's callback
    inputs: {config: {allowedRedirectUris: ["http://localhost:4649/oidc/callback"]}}
    expect: pass
  - name: the UI over HTTP
    inputs: {config: {allowedRedirectUris: ["http://nomad.example.com:4646/ui/settings/tokens"]}}
    expect: violation
  - {name: not known yet, inputs: {config: {allowedRedirectUris: !unknown later}}, expect: unknown}
