id: cpln-identity-gvc-required
title: Identity must have gvc
description: An identity lives in a GVC, and Control Plane refuses one that names none.
fix: Set gvc to the name of the GVC that the identity belongs to.
severity: high
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/internal/provider/resource_identity.go
match:
  types: [Identity]
validations:
  - name: gvc
    expression: hasText(self.?gvc)
    message: Identity must have gvc, the name of the GVC that it belongs to
tests:
  - {name: named, inputs: {gvc: prod}, expect: pass}
  - {name: not known yet, inputs: {gvc: !unknown later}, expect: pass}
  - {name: missing, inputs: {name: app}, expect: violation, path: gvc}
  - {name: empty, inputs: {gvc: ""}, expect: violation, path: gvc}
