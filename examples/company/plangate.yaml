rules: [rules]
data:
  instanceTypes: instance-types.yaml
