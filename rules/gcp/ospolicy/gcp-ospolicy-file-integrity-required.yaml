id: gcp-ospolicy-file-integrity-required
title: OS policy must pin each file that it fetches
description: >-
  The API refuses a remote file with no checksum, and a Cloud Storage object with no generation,
  unless allowInsecure is true. Then the VM installs or runs whatever it is sent, as root.
fix: Set remote.sha256Checksum to the file's 64 hex digits, or gcs.generation to the object's.
severity: high
source: https://cloud.google.com/compute/docs/osconfig/rest/v1/projects.locations.osPolicyAssignments
controls: [SI-7, SR-11]
match:
  types: [Assignment]
validations:
  - subject: osPolicyFile
    expression: >-
      (!has(item.remote) || item.remote.?sha256Checksum.orValue('').matches('^[0-9a-fA-F]{64}$')) &&
      (!has(item.gcs) || isSet(item.gcs.?generation))
tests:
  - name: a generation
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{file: {file: {gcs: {generation: 1700000000000000}}}}]
    expect: pass
  - name: a local file
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {deb: {source: {localPath: /opt/agent.deb}}}}]
    expect: pass
  - name: a deb package with no checksum
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {deb: {source: {remote: {}, allowInsecure: true}}}}]
    expect: violation
  - name: an rpm package with a short checksum
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {rpm: {source: {remote: {sha256Checksum: abc}}}}}]
    expect: violation
  - name: an MSI package with no generation
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{pkg: {msi: {source: {gcs: {bucket: tools}}}}}]
    expect: violation
  - name: a validate script with no checksum
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{exec: {validate: {file: {remote: {}, allowInsecure: true}}}}]
    expect: violation
  - name: an enforce script with a short checksum
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{exec: {enforce: {file: {remote: {sha256Checksum: abc}}}}}]
    expect: violation
  - name: a file with no generation
    inputs:
      osPolicies:
        - resourceGroups:
            - resources: [{file: {file: {gcs: {bucket: tools}}}}]
    expect: violation
  - {name: not known yet, inputs: {osPolicies: [{resourceGroups: !unknown later}]}, expect: unknown}
