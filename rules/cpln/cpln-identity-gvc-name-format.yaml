id: cpln-identity-gvc-name-format
title: Identity's gvc must be a GVC name
description: >-
  The provider takes a name of 3 to 63 lower-case letters, digits and hyphens that starts with a
  letter and does not end in a hyphen. It refuses a link such as /org/acme/gvc/prod.
fix: Pass the GVC's name, not its selfLink.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/internal/provider/validators
match:
  types: [Identity]
validations:
  - name: name
    forEach: gvc
    expression: item == '' || item.matches('^[a-z][-a-z0-9]{1,61}[a-z0-9]$')
    messageExpression: item + ' is not a GVC name'
tests:
  - {name: a name, inputs: {gvc: prod-eu}, expect: pass}
  - {name: a link, inputs: {gvc: /org/acme/gvc/prod}, expect: violation, path: gvc}
  - {name: too short, inputs: {gvc: eu}, expect: violation}
  - {name: not known yet, inputs: {gvc: !unknown later}, expect: unknown}
