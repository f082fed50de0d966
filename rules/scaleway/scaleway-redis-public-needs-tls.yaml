id: scaleway-redis-public-needs-tls
title: A public Redis cluster must use TLS
description: >-
  Without a private network the endpoint is public, and TLS is off by default. The password and the
  data then cross the internet unencrypted.
fix: Set tlsEnabled to true, which recreates the cluster, or attach a private network.
severity: high
enforcement: advisory
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/redis_cluster.md
controls: [SC-8]
match:
  types: [Redis]
validations:
  - name: tls
    expression: isSet(self.?privateNetworks) || self.?tlsEnabled.orValue(false) == true
    message: The endpoint is public and has no TLS
tests:
  - {name: with TLS, inputs: {tlsEnabled: true}, expect: pass}
  - {name: private, inputs: {privateNetworks: [{id: !unknown later}]}, expect: pass}
  - {name: the defaults, inputs: {}, expect: violation, path: tlsEnabled}
  - {name: not known yet, inputs: {tlsEnabled: !unknown later}, expect: unknown}
