id: gcp-ospolicy-repository-https
title: OS policy must reach repositories and their keys over HTTPS
description: >-
  Someone on the network path can swap a signing key that comes over HTTP or FTP, or hold a VM back
  on old packages.
fix: Use the repository's https:// address.
severity: medium
enforcement: advisory
source: https://cloud.google.com/compute/docs/osconfig/rest/v1/projects.locations.osPolicyAssignments
controls: [SC-8]
match:
  types: [Assignment]
subjects:
  address:
    Assignment:
      - name: apt
        path: osPolicies[*].resourceGroups[*].resources[*].repository.apt.uri
      - name: apt-key
        path: osPolicies[*].resourceGroups[*].resources[*].repository.apt.gpgKey
      - name: yum
        path: osPolicies[*].resourceGroups[*].resources[*].repository.yum.baseUrl
      - name: yum-key
        path: osPolicies[*].resourceGroups[*].resources[*].repository.yum.gpgKeys[*]
      - name: zypper
        path: osPolicies[*].resourceGroups[*].resources[*].repository.zypper.baseUrl
      - name: zypper-key
        path: osPolicies[*].resourceGroups[*].resources[*].repository.zypper.gpgKeys[*]
      - name: goo
        path: osPolicies[*].resourceGroups[*].resources[*].repository.goo.url
validations:
  - subject: address
    expression: >-
      !item.lowerAscii().startsWith('http://') && !item.lowerAscii().startsWith('ftp://')
tests:
  - name: HTTPS
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {apt: {uri: "https://example.com"}}}]
    expect: pass
  - name: an apt repository
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {apt: {uri: "HTTP://example.com"}}}]
    expect: violation
  - name: an apt key
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {apt: {gpgKey: "HTTP://example.com"}}}]
    expect: violation
  - name: a yum repository
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {yum: {baseUrl: "HTTP://example.com"}}}]
    expect: violation
  - name: a yum key
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {yum: {gpgKeys: ["HTTP://example.com"]}}}]
    expect: violation
  - name: a zypper repository
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {zypper: {baseUrl: "ftp://example.com"}}}]
    expect: violation
  - name: a zypper key
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {zypper: {gpgKeys: ["ftp://example.com"]}}}]
    expect: violation
  - name: a GooGet repository
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{repository: {goo: {url: "HTTP://example.com"}}}]
    expect: violation
  - {name: not known yet, inputs: {osPolicies: [{resourceGroups: !unknown later}]}, expect: unknown}
