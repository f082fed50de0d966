id: gcp-loadbalancer-ssl-policy-required
title: HTTPS or SSL proxy must have an SSL policy
description: Without one, the load balancer accepts TLS 1.0 and weak ciphers.
fix: Set sslPolicy to a policy with the profile RESTRICTED, or MODERN with TLS 1.2.
severity: medium
enforcement: disabled
source: https://cloud.google.com/load-balancing/docs/use-ssl-policies
controls: [SC-8, SC-13]
match:
  types:
    - gcp:compute/targetHttpsProxy:TargetHttpsProxy
    - gcp:compute/regionTargetHttpsProxy:RegionTargetHttpsProxy
    - gcp:compute/targetSSLProxy:TargetSSLProxy
validations:
  - name: policy
    expression: self.?proxyBind.orValue(false) || isSet(self.?sslPolicy)
    message: The proxy uses the default SSL policy, which accepts TLS 1.0
tests:
  - {name: a policy, inputs: {sslPolicy: !unknown later}, expect: pass}
  - {name: a service mesh, inputs: {proxyBind: true}, expect: pass}
  - {name: none, inputs: {}, expect: violation, path: sslPolicy}
