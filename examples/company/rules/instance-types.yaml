id: company-instance-types
title: Instances must be of a type that their stack may use
fix: Pick a type from instance-types.yaml, or add it there.
match:
  types: ["aws:ec2/instance:Instance", "aws:ec2/launchTemplate:LaunchTemplate"]
variables:
  - name: allowed
    expression: data.instanceTypes[?resource.stack].orValue(data.instanceTypes.default)
validations:
  - forEach: instanceType
    expression: variables.allowed.exists(pattern, item.matchesGlob(pattern))
    messageExpression: "'Use ' + variables.allowed.join(', ') + ', not ' + item"
tests:
  - name: a large one in production
    stack: prod
    inputs: {instanceType: m7g.4xlarge}
    data: &types {instanceTypes: {prod: [m7g.*], default: [t4g.micro]}}
    expect: pass
  - name: the same elsewhere
    stack: review-17
    inputs: {instanceType: m7g.4xlarge}
    data: *types
    expect: violation
    message: Use t4g.micro
