description: Azure network security groups and blob containers, from azure and azure-native.
types:
  # An azure-native token may have an API version after its module, as in network/v20230201.
  Nsg:
    - azure:network/networkSecurityGroup:NetworkSecurityGroup
    - azure-native:network:NetworkSecurityGroup
    - azure-native:network/v*:NetworkSecurityGroup
  NsgRule:
    - azure:network/networkSecurityRule:NetworkSecurityRule
    - azure-native:network:SecurityRule
    - azure-native:network/v*:SecurityRule
  Container:
    - azure:storage/container:Container
    - azure-native:storage:BlobContainer
    - azure-native:storage/v*:BlobContainer
variables:
  # An entry is one of a group's securityRules. A rule is a resource of its own.
  - name: entryOpen
    expression: >-
      item.?direction.orValue('').lowerAscii() == 'inbound' &&
      item.?access.orValue('').lowerAscii() == 'allow' &&
      item.?protocol.orValue('').lowerAscii() in ['tcp', '*'] &&
      cel.bind(sources, [?item.?sourceAddressPrefix] + item.?sourceAddressPrefixes.orValue([]),
      sources.exists(tag, tag.lowerAscii() in ['*', 'internet', 'any']) || coversInternet(sources))
  - name: entrySpans
    expression: "[?item.?destinationPortRange] + item.?destinationPortRanges.orValue([])"
  - name: ruleOpen
    expression: >-
      self.?direction.orValue('').lowerAscii() == 'inbound' &&
      self.?access.orValue('').lowerAscii() == 'allow' &&
      self.?protocol.orValue('').lowerAscii() in ['tcp', '*'] &&
      cel.bind(sources, [?self.?sourceAddressPrefix] + self.?sourceAddressPrefixes.orValue([]),
      sources.exists(tag, tag.lowerAscii() in ['*', 'internet', 'any']) || coversInternet(sources))
  - name: ruleSpans
    expression: "[?self.?destinationPortRange] + self.?destinationPortRanges.orValue([])"
