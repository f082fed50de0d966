id: cpln-workload-identity-same-gvc
title: Workload must use an identity of its own GVC
description: An identity can be given only to workloads of the GVC that it lives in.
fix: Create an identity in the workload's GVC, and link to that one.
severity: medium
source: https://docs.controlplane.com/reference/identity
match:
  types: [Workload]
variables:
  - name: identities
    expression: dependenciesOf(self.?identityLink, 'Identity')
  - name: ending
    expression: self.?identityLink.orValue('').find('/gvc/[^/]+/identity/[^/]+$')
validations:
  - name: gvc
    forEach: identityLink
    # A link that is not known yet is followed to the identity that it comes from, unless that one
    # is only read and so has no inputs.
    expression: >-
      !isKnown(item) && size(variables.identities) == 1 && size(variables.identities[0].inputs) > 0
      ? cel.bind(identity, variables.identities[0],
      link(identity.inputs.?gvc.orValue(''), dependenciesOf(identity.inputs.?gvc, 'Gvc')) ==
      link(self.?gvc.orValue(''), dependenciesOf(self.?gvc, 'Gvc')))
      : variables.ending == '' || variables.ending.split('/')[2] == self.?gvc.orValue('')
    message: The identity lives in another GVC than the workload
tests:
  - {name: the same GVC, inputs: {gvc: prod, identityLink: //gvc/prod/identity/app}, expect: pass}
  - name: another GVC
    inputs: {gvc: prod, identityLink: /org/acme/gvc/dev/identity/app}
    expect: violation
    path: identityLink
  - name: the same GVC on a first preview
    inputs: {gvc: !unknown later, identityLink: !unknown later}
    propertyDependencies: {gvc: [prod], identityLink: [app]}
    resources:
      - {type: Gvc, name: prod}
      - {type: Identity, name: app, inputs: {gvc: !unknown x}, propertyDependencies: {gvc: [prod]}}
    expect: pass
  - name: another GVC on a first preview
    inputs: {gvc: !unknown later, identityLink: !unknown later}
    propertyDependencies: {gvc: [prod], identityLink: [app]}
    resources:
      - {type: Gvc, name: prod}
      - {type: Gvc, name: dev}
      - {type: Identity, name: app, inputs: {gvc: !unknown x}, propertyDependencies: {gvc: [dev]}}
    expect: violation
  - name: a link from elsewhere
    inputs: {gvc: prod, identityLink: !unknown later}
    expect: unknown
  - name: a link from an identity that is only read
    inputs: {gvc: prod, identityLink: !unknown later}
    propertyDependencies: {identityLink: [app]}
    resources: [{type: Identity, name: app}]
    expect: unknown
  - name: no gvc beside one that is not known yet
    inputs: {identityLink: !unknown later}
    propertyDependencies: {identityLink: [app]}
    resources: [{type: Identity, name: app, inputs: {gvc: !unknown x}}]
    expect: unknown
