id: cpln-identity-gvc-required
title: Identity must have gvc
description: An identity lives in a GVC, and Control Plane refuses one that names none.
fix: Set gvc to the name of the GVC that the identity belongs to.
severity: high
match:
  types: ["cpln:index/identity:Identity"]
validations:
  - name: gvc
    expression: has(self.gvc) && (self.gvc != '')
tests:
  - {name: empty, inputs: {gvc: ""}, expect: violation, path: gvc}
