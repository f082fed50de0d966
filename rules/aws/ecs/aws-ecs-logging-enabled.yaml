id: aws-ecs-logging-enabled
title: ECS container must have a log driver
description: Without one, what the container printed is lost when its task stops.
fix: Set logConfiguration.logDriver, for example to awslogs.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ecs-controls.html#ecs-9
controls: [AU-2, AU-12]
hideValues: objects  # a container's definition may hold credentials
validations:
  - name: driver
    subject: container
    expression: isSet(item.anyCase('logConfiguration').orValue({}).anyCase('logDriver'))
    messageExpression: variables.containerName + ' has no log driver'
tests:
  - name: CloudWatch
    inputs: {containerDefinitions: '[{"LogConfiguration": {"LogDriver": "awslogs"}}]'}
    expect: pass
  - {name: no driver, inputs: {containerDefinitions: '[{"name": "app"}]'}, expect: violation}
