id: nomad-auth-method-config-valid
title: Auth method must have the settings that its type needs
description: Nomad refuses an auth method that does not say how to check a login and issue a token.
fix: >-
  Set type, tokenLocality and maxTokenTtl. Give OIDC a discovery URL and a client id, and JWT one
  source of keys.
severity: medium
source: https://github.com/hashicorp/nomad/blob/main/nomad/structs/acl.go
match:
  types: [AuthMethod]
validations:
  - name: type
    expression: self.?type.orValue('') in ['OIDC', 'JWT']
    message: type must be OIDC or JWT
  - name: locality
    expression: self.?tokenLocality.orValue('') in ['local', 'global']
    message: tokenLocality must be local or global
  - name: ttl
    expression: variables.ttlWellFormed
    message: maxTokenTtl must be a duration such as 1h30m; there is no unit for days
  - name: oidc
    expression: >-
      self.?type.orValue('') != 'OIDC' ||
      isSet(self.?config.?oidcDiscoveryUrl) && isSet(self.?config.?oidcClientId)
    message: An OIDC method needs oidcDiscoveryUrl and oidcClientId
  - name: jwt
    expression: >-
      self.?type.orValue('') != 'JWT' || isSet(self.?config.?jwtValidationPubKeys) ||
      isSet(self.?config.?oidcDiscoveryUrl) || isSet(self.?config.?jwksUrl)
    message: A JWT method needs jwksUrl, oidcDiscoveryUrl or jwtValidationPubKeys
tests:
  - name: JWT
    inputs: {type: JWT, tokenLocality: local, maxTokenTtl: 1.5h, config: {jwksUrl: !unknown later}}
    expect: pass
  - name: a type in lower case
    inputs: {type: oidc, tokenLocality: local, maxTokenTtl: 1h}
    expect: violation
    path: type
  - name: no locality
    inputs: {type: JWT, maxTokenTtl: 1h, config: {jwksUrl: "https://example.com/keys"}}
    expect: violation
    path: tokenLocality
  - name: days
    inputs: {type: JWT, tokenLocality: local, maxTokenTtl: 1d, config: {jwksUrl: !unknown later}}
    expect: violation
    path: maxTokenTtl
  - name: OIDC with no client
    inputs:
      type: OIDC
      tokenLocality: local
      maxTokenTtl: 1h
      config: {oidcDiscoveryUrl: !unknown x}
    expect: violation
    path: config.oidcClientId
  - name: JWT with no keys
    inputs: {type: JWT, tokenLocality: local, maxTokenTtl: 1h, config: {}}
    expect: violation
  - name: not known yet
    inputs: {type: JWT, tokenLocality: local, maxTokenTtl: 1h, config: !unknown later}
    expect: unknown
  - name: a TTL with a sign
    inputs: {type: JWT, tokenLocality: local, maxTokenTtl: +1h, config: {jwksUrl: !unknown later}}
    expect: violation
    path: maxTokenTtl
