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
subjects:
  rpmRepository:
    Assignment:
      - {name: yum, path: "osPolicies[*].resourceGroups[*].resources[*].repository.yum"}
      - {name: zypper, path: "osPolicies[*].resourceGroups[*].resources[*].repository.zypper"}
validations:
  - name: apt
    subject: osPolicyResource
    forEach: repository.apt
    expression: hasText(item.?gpgKey)
    message: The apt repository has no gpgKey
  - subject: rpmRepository
    expression: isSet(item.?gpgKeys)
    messageExpression: "'The ' + key + ' repository has no gpgKeys'"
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
