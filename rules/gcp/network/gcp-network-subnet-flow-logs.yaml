id: gcp-network-subnet-flow-logs
title: Subnet must have flow logs
description: They record which machines talked to which, and an investigation starts from that.
fix: Set logConfig on the subnet, or add a VpcFlowLogsConfig for it or for its network.
severity: medium
enforcement: disabled
source: https://cloud.google.com/vpc/docs/using-flow-logs
controls: [AU-12, SI-4]
match:
  types: [Subnetwork]
variables:
  - name: configsByTarget
    expression: >-
      indexByEach('FlowLogsConfig', config, config.inputs.?state.orValue('') != 'DISABLED',
      dependenciesOf(config.inputs.?subnet, 'Subnetwork') +
      dependenciesOf(config.inputs.?network, 'Network'))
  - name: configsBySubnetName
    expression: >-
      indexBy('FlowLogsConfig', config, config.inputs.?state.orValue('') != 'DISABLED' &&
      isKnown(config.inputs.?subnet) && config.inputs.?subnet.orValue('').contains('/subnetworks/'),
      config.inputs.?subnet.orValue('').split('/subnetworks/').last())
  - name: configsByNetworkName
    expression: >-
      indexBy('FlowLogsConfig', config, config.inputs.?state.orValue('') != 'DISABLED' &&
      isKnown(config.inputs.?network) && isSet(config.inputs.?network),
      config.inputs.?network.orValue('').split('/').last())
  - name: covered
    expression: >-
      variables.configsByTarget.has(resource) ||
      dependenciesOf(self.?network, 'Network').exists(own, variables.configsByTarget.has(own)) ||
      isKnown(self.?name) && variables.configsBySubnetName.has(self.?name) ||
      isKnown(self.?network) &&
      variables.configsByNetworkName.has(self.?network.orValue('').split('/').last())
validations:
  - name: logs
    expression: >-
      !(self.?purpose.orValue('') in ['', 'PRIVATE', 'PRIVATE_RFC_1918']) || variables.covered ||
      has(self.logConfig)
    message: The subnet's traffic is not logged
tests:
  - {name: its own config, inputs: {logConfig: {flowSampling: 0.5}}, expect: pass}
  - {name: one that cannot log, inputs: {purpose: REGIONAL_MANAGED_PROXY}, expect: pass}
  - {name: the defaults, inputs: {name: web}, expect: violation, path: logConfig}
  - name: a config for the subnet, by name
    inputs: {name: web}
    resources: [{type: FlowLogsConfig, inputs: {subnet: projects/1/regions/r/subnetworks/web}}]
    expect: pass
  - name: a config for its network, by name
    inputs: {network: main}
    resources: [{type: FlowLogsConfig, inputs: {network: projects/1/global/networks/main}}]
    expect: pass
  - name: a config for its new network
    inputs: {network: !unknown later}
    propertyDependencies: {network: [main]}
    resources:
      - {type: Network, name: main}
      - type: FlowLogsConfig
        inputs: {network: !unknown later}
        propertyDependencies: {network: [main]}
    expect: pass
  - name: a config that is switched off
    inputs: {network: main}
    resources: [{type: FlowLogsConfig, inputs: {network: main, state: DISABLED}}]
    expect: violation
