id: cpln-identity-native-resource-one-target
title: Identity's native network resources must have exactly one target
description: A native network resource reaches one service, through either AWS or GCP.
fix: Set either awsPrivateLink or gcpServiceConnect in each entry.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/identity.md
match:
  types: [Identity]
validations:
  - name: target
    forEach: nativeNetworkResources[*]
    expression: isSet(item.?awsPrivateLink) != isSet(item.?gcpServiceConnect)
    message: A native network resource needs exactly one of awsPrivateLink and gcpServiceConnect
tests:
  - name: one target
    inputs: {nativeNetworkResources: [{awsPrivateLink: {endpointServiceName: db}}]}
    expect: pass
  - {name: none, inputs: {nativeNetworkResources: [{name: db}]}, expect: violation}
  - {name: not known yet, inputs: {nativeNetworkResources: [!unknown later]}, expect: unknown}
