id: aws-ecs-no-public-ip
title: ECS tasks must not get public addresses
description: With a public address, only the security group stands between a task and the internet.
fix: Remove assignPublicIp. Run the tasks in private subnets, behind a load balancer.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ecs-controls.html#ecs-2
controls: [AC-4, SC-7]
match:
  types: ["aws:ecs/service:Service", "aws:ecs/taskSet:TaskSet"]
validations:
  - name: address
    expression: "!self.?networkConfiguration.assignPublicIp.orValue(false)"
tests:
  - {name: private by default, inputs: {networkConfiguration: {subnets: [subnet-1]}}, expect: pass}
  - {name: public, inputs: {networkConfiguration: {assignPublicIp: true}}, expect: violation}
