id: gcp-loadbalancer-ssl-policy-strong
title: SSL policy must refuse old protocols and weak ciphers
description: >-
  TLS 1.0 and 1.1 have known flaws, and with RSA key exchange one stolen key decrypts all recorded
  traffic.
fix: Use the profile RESTRICTED, or MODERN with minTlsVersion TLS_1_2.
severity: high
enforcement: advisory
source: https://cloud.google.com/load-balancing/docs/use-ssl-policies
controls: [SC-8, SC-13]
match:
  types: ["gcp:compute/sSLPolicy:SSLPolicy", "gcp:compute/regionSslPolicy:RegionSslPolicy"]
validations:
  - name: profile
    expression: "!(self.?profile.orValue('') in ['', 'COMPATIBLE'])"
    message: The profile COMPATIBLE, which is the default, has weak ciphers
  - name: version
    expression: >-
      !(self.?profile.orValue('') in ['MODERN', 'CUSTOM']) ||
      !(self.?minTlsVersion.orValue('') in ['', 'TLS_1_0', 'TLS_1_1'])
    message: The policy accepts TLS older than 1.2
  - name: cipher
    forEach: customFeatures[*]
    expression: self.?profile.orValue('') != 'CUSTOM' || !item.startsWith('TLS_RSA_')
    messageExpression: item + ' has no forward secrecy'
tests:
  - {name: restricted, inputs: {profile: RESTRICTED, minTlsVersion: TLS_1_0}, expect: pass}
  - {name: the default profile, inputs: {minTlsVersion: TLS_1_2}, expect: violation, path: profile}
  - {name: the default version, inputs: {profile: MODERN}, expect: violation, path: minTlsVersion}
  - name: RSA key exchange
    inputs:
      profile: CUSTOM
      minTlsVersion: TLS_1_2
      customFeatures: [TLS_RSA_WITH_AES_128_CBC_SHA]
    expect: violation
