id: nomad-auth-method-jwt-audience-required
title: JWT auth method must check the audience
description: Otherwise a token that the issuer made for any other service also logs in to Nomad.
fix: Set config.boundAudiences to a value that only this cluster's tokens carry.
severity: high
enforcement: advisory
source: https://www.rfc-editor.org/rfc/rfc8725
controls: [IA-5]
match:
  types: [AuthMethod]
validations:
  - name: audience
    expression: self.?type.orValue('') != 'JWT' || isSet(self.?config.?boundAudiences)
    message: Without boundAudiences, tokens made for other services are accepted
tests:
  - {name: an audience, inputs: {type: JWT, config: {boundAudiences: [nomad]}}, expect: pass}
  - {name: none, inputs: {type: JWT, config: {}}, expect: violation, path: config.boundAudiences}
  - {name: not known yet, inputs: {type: !unknown later, config: {}}, expect: unknown}
