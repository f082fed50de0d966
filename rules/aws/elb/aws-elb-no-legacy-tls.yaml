id: aws-elb-no-legacy-tls
title: Load balancer must not accept TLS 1.0 or 1.1
description: >-
  Both have known weaknesses. A listener that names no policy gets ELBSecurityPolicy-2016-08, which
  accepts them.
fix: Set sslPolicy to ELBSecurityPolicy-TLS13-1-2-Res-2021-06 or a newer policy.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/elb-controls.html#elb-17
controls: [SC-8, SC-13]
match:
  types: [Listener]
params:
  legacy: "^ELBSecurityPolicy-(201[0-9]-|FS-2018-06$|(TLS|TLS13|FS)-1-[01]-)"
variables:
  - name: usesTls
    expression: >-
      isSet(self.?protocol) ? self.protocol.upperAscii() in ['HTTPS', 'TLS']
      : isSet(self.?certificateArn)
validations:
  - name: policy
    expression: >-
      !variables.usesTls || isSet(self.?sslPolicy) && !self.sslPolicy.matches(params.legacy)
tests:
  - name: TLS 1.2 and later
    inputs: {protocol: HTTPS, sslPolicy: ELBSecurityPolicy-TLS13-1-2-2021-06}
    expect: pass
  - {name: no TLS, inputs: {protocol: TCP}, expect: pass}
  - {name: the default policy, inputs: {certificateArn: !unknown later}, expect: violation}
  - name: TLS 1.1
    inputs: {protocol: TLS, sslPolicy: ELBSecurityPolicy-TLS-1-1-2017-01}
    expect: violation
