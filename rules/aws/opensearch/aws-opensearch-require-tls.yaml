id: aws-opensearch-require-tls
title: OpenSearch domain must require HTTPS with TLS 1.2
description: >-
  Over plain HTTP or an old TLS version, queries, results and passwords can be read on the way.
fix: Set domainEndpointOptions, with enforceHttps true and a tlsSecurityPolicy of TLS 1.2 or later.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/opensearch-controls.html#opensearch-8
controls: [SC-8, SC-13, SC-23]
match:
  types: [SearchDomain]
params:
  refused: [Policy-Min-TLS-1-0-2019-07]
validations:
  # The provider's default of true applies only inside the block.
  - name: https
    expression: >-
      has(self.domainEndpointOptions) && self.domainEndpointOptions.?enforceHttps.orValue(true)
    message: The domain accepts plain HTTP
  - name: policy
    forEach: domainEndpointOptions.tlsSecurityPolicy
    expression: "!(item in params.refused)"
    message: The domain accepts an old version of TLS
tests:
  - name: TLS 1.2
    inputs: {domainEndpointOptions: {tlsSecurityPolicy: Policy-Min-TLS-1-2-PFS-2023-10}}
    expect: pass
  - {name: HTTP by default, inputs: {domainName: logs}, expect: violation}
  - {name: HTTP, inputs: {domainEndpointOptions: {enforceHttps: false}}, expect: violation}
  - name: TLS 1.0
    inputs: {domainEndpointOptions: {tlsSecurityPolicy: Policy-Min-TLS-1-0-2019-07}}
    expect: violation
