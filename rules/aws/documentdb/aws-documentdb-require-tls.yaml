id: aws-documentdb-require-tls
title: DocumentDB must require TLS
description: >-
  With the tls parameter disabled, passwords and documents cross the network in the clear.
fix: Remove the tls parameter, or set it to tls1.2+.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/documentdb-controls.html#documentdb-6
controls: [SC-8, SC-13]
match:
  types: ["aws:docdb/clusterParameterGroup:ClusterParameterGroup"]
params:
  # Add `enabled` to refuse TLS 1.0 too.
  refused: [disabled]
validations:
  - name: tls
    forEach: parameters[*]
    expression: item.?name.orValue('') != 'tls' || !(item.?value.orValue('') in params.refused)
tests:
  - name: TLS 1.2
    inputs: {parameters: [{name: tls, value: tls1.2+}, {name: profiler, value: disabled}]}
    expect: pass
  - {name: disabled, inputs: {parameters: [{name: tls, value: disabled}]}, expect: violation}
