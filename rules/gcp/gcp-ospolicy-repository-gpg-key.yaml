id: gcp-ospolicy-repository-gpg-key
title: OS policy must give each repository its signing key
description: Without the key, the VM cannot tell the publisher's packages from anyone else's.
fix: Set gpgKey for apt, and gpgKeys for yum and zypper.
severity: medium
enforcement: advisory
source: https://cloud.google.com/compute/docs/osconfig/rest/v1/projects.locations.osPolicyAssignments
controls: [CM-14, SI-7]
match:
  types: [Assignment]
validations:
  - name: apt
    forEach: osPolicies[*].resourceGroups[*].resources[*].repository.apt
    expression: isSet(item.?gpgKey)
    message: The apt repository has no gpgKey
  - name: yum
    forEach: osPolicies[*].resourceGroups[*].resources[*].repository.yum
    expression: isSet(item.?gpgKeys)
    message: The yum repository has no gpgKeys
  - name: zypper
    forEach: osPolicies[*].resourceGroups[*].resources[*].repository.zypper
    expression: isSet(item.?gpgKeys)
    message: The zypper repository has no gpgKeys
tests:
  - name: a key
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {apt: {gpgKey: "https://example.com/key.gpg"}}}]
    expect: pass
  - name: apt
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {apt: {}}}]
    expect: violation
  - name: yum
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {yum: {gpgKeys: []}}}]
    expect: violation
  - name: zypper
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {zypper: {}}}]
    expect: violation
  - {name: not known yet, inputs: {osPolicies: [{resourceGroups: !unknown later}]}, expect: unknown}
