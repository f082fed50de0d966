id: gcp-network-dns-logging
title: Network must log its DNS queries
description: >-
  The names that a machine looks up show malware calling home, which addresses often hide.
fix: Add a dns.Policy with enableLogging, and list the network in its networks.
severity: low
enforcement: disabled
source: https://cloud.google.com/dns/docs/monitoring
controls: [AU-12, SI-4]
match:
  types: [Network]
variables:
  - name: policiesByNetwork
    expression: >-
      indexByEach('DnsPolicy', policy, policy.inputs.?enableLogging.orValue(false),
      dependenciesOf(policy.inputs.?networks, 'Network'))
  - name: policiesByName
    expression: >-
      indexByEach('DnsPolicy', policy, policy.inputs.?enableLogging.orValue(false) &&
      isKnown(size(policy.inputs.?networks.orValue([]))),
      policy.inputs.?networks.orValue([]).map(network, isKnown(network.?networkUrl),
      network.?networkUrl.orValue('').split('/').last()))
validations:
  - name: logged
    expression: variables.policiesByNetwork.has(resource)
    unless: isKnown(self.?name) && variables.policiesByName.has(self.?name)
    message: No DNS policy logs the network's queries
tests:
  - {name: no policy, inputs: {name: main}, expect: violation}
  - name: a policy that depends on it
    resourceName: main
    resources:
      - type: DnsPolicy
        inputs: {enableLogging: true, networks: [{networkUrl: !unknown later}]}
        propertyDependencies: {networks: [main]}
    expect: pass
  - name: a policy that names it
    inputs: {name: main}
    resources:
      - type: DnsPolicy
        inputs: {enableLogging: true, networks: [{networkUrl: projects/shop/global/networks/main}]}
    expect: pass
  - name: a policy that does not log
    inputs: {name: main}
    resources: [{type: DnsPolicy, inputs: {networks: [{networkUrl: main}]}}]
    expect: violation
