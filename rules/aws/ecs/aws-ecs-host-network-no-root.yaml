id: aws-ecs-host-network-no-root
title: ECS container on the host's network must not run as root
description: Root on the host's network can bind any port and watch the traffic of other tasks.
fix: Give the container a user other than root, or use the awsvpc network mode.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ecs-controls.html#ecs-1
controls: [AC-6]
hideValues: objects  # a container's definition may hold credentials
variables:
  - name: isRoot
    expression: >-
      !isSet(item.anyCase('user')) || item.anyCase('user').value().matches('^(root|0)(:|$)')
validations:
  # aws-ecs-no-privileged-container reports privileged containers.
  - name: user
    subject: container
    expression: >-
      self.?networkMode.orValue('') != 'host' || item.anyCase('privileged').orValue(false) ||
      !variables.isRoot
    messageExpression: variables.containerName + ' runs as root on the network of its host'
tests:
  - name: a network of its own
    inputs: {networkMode: awsvpc, containerDefinitions: '[{"name": "app"}]'}
    expect: pass
  - name: another user
    inputs: {networkMode: host, containerDefinitions: '[{"user": "1000:0"}]'}
    expect: pass
  - name: no user
    inputs: {networkMode: host, containerDefinitions: '[{"name": "app"}]'}
    expect: violation
  - name: root by number
    inputs: {networkMode: host, containerDefinitions: '[{"User": "0:1000"}]'}
    expect: violation
