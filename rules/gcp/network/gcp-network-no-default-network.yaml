id: gcp-network-no-default-network
title: Project must not have the default network
description: >-
  It comes with a subnet in each region, and with firewall rules that open SSH and RDP to the
  internet. An organization policy that skips it is not seen here.
fix: Set the project's autoCreateNetwork to false, and create a network under a name of your own.
severity: medium
enforcement: disabled
source: https://cloud.google.com/vpc/docs/using-vpc
controls: [CM-7, SC-7]
subjects:
  project: {Project: [self]}
  networkName: {Network: [name]}
validations:
  - name: project
    subject: project
    expression: "!item.?autoCreateNetwork.orValue(true)"
    message: The project keeps the default network
  - name: network
    subject: networkName
    expression: item != 'default'
    message: Resources that name no network end up in this one
tests:
  - {name: removed, type: Project, inputs: {autoCreateNetwork: false}, expect: pass}
  - {name: kept, type: Project, inputs: {}, expect: violation, path: autoCreateNetwork}
  - {name: made anew, type: Network, inputs: {name: default}, expect: violation}
