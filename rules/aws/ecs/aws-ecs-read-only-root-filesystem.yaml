id: aws-ecs-read-only-root-filesystem
title: ECS container must have a read-only root file system
description: An intruder who cannot write to it cannot replace the programs in it.
fix: Set readonlyRootFilesystem to true, and mount a volume where the container must write.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/config/latest/developerguide/ecs-containers-readonly-access.html
controls: [AC-6, CM-7]
hideValues: objects  # a container's definition may hold credentials
validations:
  - name: filesystem
    subject: container
    expression: >-
      self.?runtimePlatform.operatingSystemFamily.orValue('').startsWith('WINDOWS') ||
      item.anyCase('readonlyRootFilesystem').orValue(false)
    messageExpression: variables.containerName + ' can write to its root file system'
tests:
  - name: read-only
    inputs: {containerDefinitions: '[{"readonlyRootFilesystem": true}]'}
    expect: pass
  - name: Windows has no such setting
    inputs:
      containerDefinitions: '[{"name": "app"}]'
      runtimePlatform: {operatingSystemFamily: WINDOWS_SERVER_2022_CORE}
    expect: pass
  - {name: writable, inputs: {containerDefinitions: '[{"name": "app"}]'}, expect: violation}
