id: gcp-ospolicy-filter-all-exclusive
title: OS policy assignment must select either all VMs or some
description: The API refuses other criteria beside all, so an exclusion there protects no VM.
fix: Remove all to select by labels or inventory, or remove the other criteria.
severity: medium
source: https://cloud.google.com/compute/docs/osconfig/rest/v1/projects.locations.osPolicyAssignments
match:
  types: [Assignment]
validations:
  - name: exclusive
    forEach: instanceFilter
    expression: >-
      item.?all.orValue(false) != true ||
      !(isSet(item.?inclusionLabels) || isSet(item.?exclusionLabels) || isSet(item.?inventories))
    message: all cannot be combined with labels or inventories
tests:
  - {name: all, inputs: {instanceFilter: {all: true, inventories: []}}, expect: pass}
  - name: all but some
    inputs: {instanceFilter: {all: true, exclusionLabels: [{labels: {tier: db}}]}}
    expect: violation
  - {name: not known yet, inputs: {instanceFilter: !unknown later}, expect: unknown}
