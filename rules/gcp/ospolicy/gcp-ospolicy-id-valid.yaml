id: gcp-ospolicy-id-valid
title: OS policy ids must be well formed and unique
description: >-
  The API takes ids of 1 to 63 lower-case letters, digits and hyphens that start with a letter and
  do not end in a hyphen. Resource groups are alternatives, so an id may repeat across them.
fix: Rename the policy or the resource.
severity: low
source: https://cloud.google.com/compute/docs/osconfig/rest/v1/projects.locations.osPolicyAssignments
match:
  types: [Assignment]
subjects:
  identified:
    Assignment:
      - {name: policy, path: "osPolicies[*]"}
      - {name: resource, path: "osPolicies[*].resourceGroups[*].resources[*]"}
  siblings:
    Assignment:
      - {name: policies, path: osPolicies}
      - {name: resources, path: "osPolicies[*].resourceGroups[*].resources"}
variables:
  - name: knownIds
    expression: item.map(member, isKnown(member.?id) && has(member.id), member.id)
validations:
  - name: "{path}-id"
    subject: identified
    expression: item.?id.orValue('').matches('^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$')
    message: This needs an id of lower-case letters, digits and inner hyphens
  - name: unique-{path}
    subject: siblings
    expression: size(variables.knownIds.distinct()) == size(variables.knownIds)
    message: Two of these have the same id
tests:
  - name: one id in two groups
    inputs:
      osPolicies: [{id: base, resourceGroups: [{resources: [{id: a}]}, {resources: [{id: a}]}]}]
    expect: pass
  - {name: a capital, inputs: {osPolicies: [{id: Base}]}, expect: violation}
  - name: an underscore
    inputs: {osPolicies: [{id: base, resourceGroups: [{resources: [{id: install_curl}]}]}]}
    expect: violation
  - name: two policies, beside one not known yet
    inputs: {osPolicies: [{id: base}, !unknown later, {id: base}]}
    expect: violation
  - name: two resources
    inputs: {osPolicies: [{id: base, resourceGroups: [{resources: [{id: a}, {id: a}]}]}]}
    expect: violation
  - {name: not known yet, inputs: {osPolicies: [{id: !unknown later}]}, expect: unknown}
