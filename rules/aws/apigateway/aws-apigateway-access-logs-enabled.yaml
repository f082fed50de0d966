id: aws-apigateway-access-logs-enabled
title: API Gateway stage must write access logs
description: >-
  Without access logs, nobody can tell afterwards who called the API or what they asked for.
fix: Set accessLogSettings.destinationArn to a log group, and give it a format.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/apigateway-controls.html#apigateway-9
controls: [AU-2, AU-12]
match:
  types: [RestStage, "aws:apigatewayv2/stage:Stage"]
validations:
  - name: destination
    expression: isSet(self.?accessLogSettings.destinationArn)
tests:
  - name: a log group of this stack
    inputs: {accessLogSettings: {destinationArn: !unknown later}}
    expect: pass
  - {name: no logs, inputs: {stageName: prod}, expect: violation}
