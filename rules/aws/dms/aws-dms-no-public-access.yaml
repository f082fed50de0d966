id: aws-dms-no-public-access
title: DMS replication instance must not be public
description: >-
  It holds the credentials of the databases at both ends, and their data passes through it.
fix: Set publiclyAccessible to false, and reach other networks through a VPN or peering.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/dms-controls.html#dms-1
controls: [AC-4, SC-7]
match:
  types: ["aws:dms/replicationInstance:ReplicationInstance"]
validations:
  - name: public
    expression: "!self.?publiclyAccessible.orValue(false)"
tests:
  - {name: private by default, inputs: {replicationInstanceClass: dms.t3.small}, expect: pass}
  - {name: public, inputs: {publiclyAccessible: true}, expect: violation}
