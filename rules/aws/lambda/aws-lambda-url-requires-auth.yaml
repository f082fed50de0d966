id: aws-lambda-url-requires-auth
title: Lambda function URL must require authentication
description: >-
  Anyone on the internet can call the function, unless its own code turns them away. CORS restrains
  only browsers.
fix: Set authorizationType to AWS_IAM. Waive the finding for a function that is meant to be public.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/lambda-controls.html#lambda-1
controls: [AC-3, IA-2]
match:
  types: ["aws:lambda/functionUrl:FunctionUrl"]
validations:
  - name: authorization
    forEach: authorizationType
    expression: item != 'NONE'
tests:
  - {name: signed requests, inputs: {authorizationType: AWS_IAM}, expect: pass}
  - {name: open, inputs: {authorizationType: NONE}, expect: violation}
