id: aws-cloudfront-modern-tls
title: CloudFront must use a current TLS policy
description: >-
  The older policies accept weak ciphers or TLS versions before 1.2. A distribution with a
  certificate of its own gets TLSv1 unless it asks for more.
fix: Set viewerCertificate.minimumProtocolVersion to TLSv1.2_2021 or newer.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cloudfront-controls.html#cloudfront-15
controls: [SC-8, SC-13]
match:
  types: [Distribution]
params:
  legacy: [SSLv3, TLSv1, TLSv1_2016, TLSv1.1_2016, TLSv1.2_2018, TLSv1.2_2019]
validations:
  # With CloudFront's own certificate, the policy cannot be chosen.
  - name: version
    forEach: viewerCertificate
    expression: >-
      !isSet(item.?acmCertificateArn) && !isSet(item.?iamCertificateId) ||
      isSet(item.?minimumProtocolVersion) && !(item.minimumProtocolVersion in params.legacy)
tests:
  - name: CloudFront's certificate
    inputs: {viewerCertificate: {cloudfrontDefaultCertificate: true}}
    expect: pass
  - name: a current policy
    inputs:
      viewerCertificate: {acmCertificateArn: !unknown later, minimumProtocolVersion: TLSv1.2_2021}
    expect: pass
  - name: no policy
    inputs: {viewerCertificate: {acmCertificateArn: !unknown later}}
    expect: violation
  - name: an old policy
    inputs: {viewerCertificate: {iamCertificateId: ASCA1, minimumProtocolVersion: TLSv1.2_2018}}
    expect: violation
