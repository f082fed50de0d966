id: gcp-ospolicy-resource-one-kind
title: OS policy resources must be of exactly one kind
description: >-
  The API takes exactly one kind of resource, package, repository, program or file location at a
  time, though the SDK's types let you set several, or none.
fix: Set one kind, and move any other into a resource of its own.
severity: medium
source: https://cloud.google.com/compute/docs/osconfig/rest/v1/projects.locations.osPolicyAssignments
match:
  types: [Assignment]
subjects:
  program:
    Assignment:
      - {name: validate, path: "osPolicies[*].resourceGroups[*].resources[*].exec.validate"}
      - {name: enforce, path: "osPolicies[*].resourceGroups[*].resources[*].exec.enforce"}
validations:
  - name: resource
    subject: osPolicyResource
    expression: >-
      [has(item.pkg), has(item.repository), has(item.exec), has(item.file)].exists_one(kind, kind)
    message: A resource needs exactly one of pkg, repository, exec and file
  - name: package
    subject: osPolicyResource
    forEach: pkg
    expression: >-
      [has(item.apt), has(item.deb), has(item.yum), has(item.zypper), has(item.rpm),
      has(item.googet), has(item.msi)].exists_one(kind, kind)
    message: A package needs exactly one of apt, deb, yum, zypper, rpm, googet and msi
  - name: repository
    subject: osPolicyResource
    forEach: repository
    expression: >-
      [has(item.apt), has(item.yum), has(item.zypper), has(item.goo)].exists_one(kind, kind)
    message: A repository needs exactly one of apt, yum, zypper and goo
  - subject: program
    expression: isSet(item.?file) != hasText(item.?script)
    messageExpression: key + ' needs exactly one of file and script'
  - name: "{path}-source"
    subject: osPolicyFile
    expression: >-
      [has(item.remote), has(item.gcs), hasText(item.?localPath)].exists_one(kind, kind)
    message: A file needs exactly one of remote, gcs and localPath
tests:
  - name: one package
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {apt: {name: curl}}}]
    expect: pass
  - name: no kind
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{id: curl}]
    expect: violation
  - name: two package managers
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {apt: {name: curl}, yum: {name: curl}}}]
    expect: violation
  - name: an empty repository
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {}}]
    expect: violation
  - name: a script and a file
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{exec: {validate: {script: exit 100, file: {localPath: /check}}}}]
    expect: violation
  - name: an empty script
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{exec: {enforce: {script: ""}}}]
    expect: violation
  - name: a deb package from two places
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {deb: {source: {localPath: /tool, gcs: {}}}}}]
    expect: violation
  - name: an rpm package from nowhere
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {rpm: {source: {}}}}]
    expect: violation
  - name: an MSI package from two places
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {msi: {source: {localPath: /tool, gcs: {}}}}}]
    expect: violation
  - name: a validate script from nowhere
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{exec: {validate: {file: {}}}}]
    expect: violation
  - name: an enforce script from two places
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{exec: {enforce: {file: {localPath: /tool, gcs: {}}}}}]
    expect: violation
  - name: a file from nowhere
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{file: {file: {}}}]
    expect: violation
  - {name: not known yet, inputs: {osPolicies: [{resourceGroups: !unknown later}]}, expect: unknown}
