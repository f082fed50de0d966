id: cpln-identity-gcp-account-or-bindings
title: Identity's GCP access must name either a service account or bindings
description: >-
  An identity either uses a service account that you manage, given by its email address, or gets
  one with the listed bindings. The provider refuses anything else.
fix: Keep one of serviceAccount and bindings. An account's address ends in .gserviceaccount.com.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/internal/provider/resource_identity.go
match:
  types: [Identity]
validations:
  - name: one
    forEach: gcpAccessPolicy
    expression: isSet(item.?serviceAccount) != isSet(item.?bindings)
    message: The GCP access policy needs exactly one of serviceAccount and bindings
  - name: address
    forEach: gcpAccessPolicy.serviceAccount
    expression: item == '' || item.endsWith('.gserviceaccount.com')
    messageExpression: item + ' is not the address of a service account'
tests:
  - name: an account
    inputs: {gcpAccessPolicy: {serviceAccount: app@shop.iam.gserviceaccount.com}}
    expect: pass
  - {name: neither, inputs: {gcpAccessPolicy: {bindings: []}}, expect: violation}
  - {name: a bare name, inputs: {gcpAccessPolicy: {serviceAccount: app}}, expect: violation}
  - name: not known yet
    inputs: {gcpAccessPolicy: {serviceAccount: !unknown later}}
    expect: unknown
