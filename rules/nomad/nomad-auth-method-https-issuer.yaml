id: nomad-auth-method-https-issuer
title: Auth method must fetch its issuer's keys over HTTPS
description: Whoever can change a plain HTTP answer can supply their own keys and log in as anyone.
fix: Use the issuer's https:// address, with discoveryCaPems or jwksCaCert for a private CA.
severity: high
source: https://openid.net/specs/openid-connect-discovery-1_0.html
controls: [SC-8, SC-23]
match:
  types: [AuthMethod]
subjects:
  keySource:
    AuthMethod:
      - {name: discovery, path: config.oidcDiscoveryUrl}
      - {name: jwks, path: config.jwksUrl}
validations:
  - subject: keySource
    expression: "!variables.cleartext"
tests:
  - {name: HTTPS, inputs: {config: {oidcDiscoveryUrl: "https://id.example.com"}}, expect: pass}
  - {name: the same machine, inputs: {config: {jwksUrl: "http://[::1]:8200/keys"}}, expect: pass}
  - {name: HTTP, inputs: {config: {oidcDiscoveryUrl: "HTTP://id.example.com"}}, expect: violation}
  - name: a host that only starts like localhost
    inputs: {config: {jwksUrl: "http://localhost.example.com/keys"}}
    expect: violation
  - name: localhost as the user name
    inputs: {config: {jwksUrl: "http://localhost:80@example.com/keys"}}
    expect: violation
  - {name: not known yet, inputs: {config: {jwksUrl: !unknown later}}, expect: unknown}
