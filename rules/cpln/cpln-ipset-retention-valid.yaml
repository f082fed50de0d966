id: cpln-ipset-retention-valid
title: IP set's retention policy must be keep or free
description: Each location must say whether its address is kept or released, in one of these words.
fix: Set each location's retentionPolicy to keep or free.
severity: low
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/ipset.md
match:
  types: [IpSet]
validations:
  - name: retention
    forEach: locations[*]
    expression: item.?retentionPolicy.orValue('') in ['keep', 'free']
    message: A location's retentionPolicy must be keep or free
tests:
  - {name: keep, inputs: {locations: [{retentionPolicy: keep}]}, expect: pass}
  - {name: another word, inputs: {locations: [{retentionPolicy: retain}]}, expect: violation}
  - {name: not known yet, inputs: {locations: [{retentionPolicy: !unknown later}]}, expect: unknown}
