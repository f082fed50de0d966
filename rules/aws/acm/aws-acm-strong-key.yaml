id: aws-acm-strong-key
title: Certificate must not have a 1024-bit RSA key
description: A key of that size is within reach of a well-funded attacker, and browsers refuse it.
fix: Use RSA_2048 or an elliptic curve.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/acm/latest/userguide/data-protection.html
controls: [SC-12, SC-13]
match:
  types: ["aws:acm/certificate:Certificate"]
validations:
  - name: algorithm
    forEach: keyAlgorithm
    expression: item != 'RSA_1024'
tests:
  - {name: an elliptic curve, inputs: {keyAlgorithm: EC_prime256v1}, expect: pass}
  - {name: 1024 bits, inputs: {keyAlgorithm: RSA_1024}, expect: violation}
