id: aws-cloudfront-origin-encrypted
title: CloudFront must reach custom origins over TLS
description: Requests to a custom origin cross the internet, even when the viewer used HTTPS.
fix: Set originProtocolPolicy to https-only, and originSslProtocols to TLSv1.2.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cloudfront-controls.html#cloudfront-9
controls: [SC-8, SC-13]
match:
  types: [Distribution]
variables:
  - name: viewersMayUseHttp
    expression: >-
      self.?defaultCacheBehavior.viewerProtocolPolicy.orValue('') == 'allow-all' ||
      self.?orderedCacheBehaviors.orValue([]).exists(behavior,
        behavior.?viewerProtocolPolicy.orValue('') == 'allow-all')
validations:
  - name: protocol
    forEach: origins[*].customOriginConfig.originProtocolPolicy
    expression: item != 'http-only' && (item != 'match-viewer' || !variables.viewersMayUseHttp)
    message: CloudFront may reach this origin over plain HTTP
  - name: ssl
    forEach: origins[*].customOriginConfig.originSslProtocols[*]
    expression: item != 'SSLv3'
    message: CloudFront may reach this origin over SSLv3
tests:
  - name: as the viewer, who must use HTTPS
    inputs:
      defaultCacheBehavior: {viewerProtocolPolicy: https-only}
      origins: [{customOriginConfig: {originProtocolPolicy: match-viewer}}]
    expect: pass
  - name: as the viewer, who may use HTTP
    inputs:
      orderedCacheBehaviors: [{viewerProtocolPolicy: allow-all}]
      origins: [{customOriginConfig: {originProtocolPolicy: match-viewer}}]
    expect: violation
  - name: HTTP
    inputs: {origins: [{customOriginConfig: {originProtocolPolicy: http-only}}]}
    expect: violation
  - name: SSLv3
    inputs: {origins: [{customOriginConfig: {originSslProtocols: [SSLv3, TLSv1.2]}}]}
    expect: violation
