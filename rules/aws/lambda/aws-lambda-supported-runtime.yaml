id: aws-lambda-supported-runtime
title: Lambda function must use a supported runtime
description: >-
  A deprecated runtime gets no security patches, and in time AWS refuses to update functions that
  use it.
fix: Move to a current runtime of the same language.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/lambda-controls.html#lambda-2
controls: [SA-22, SI-2]
match:
  types: [Function]
params:
  deprecated: [
    nodejs, nodejs4.3, nodejs4.3-edge, nodejs6.10, nodejs8.10, nodejs10.x, nodejs12.x, nodejs14.x,
    nodejs16.x, nodejs18.x, nodejs20.x, python2.7, python3.6, python3.7, python3.8, python3.9,
    python3.10, ruby2.5, ruby2.7, ruby3.2, java8, go1.x, provided, provided.al2, dotnetcore1.0,
    dotnetcore2.0, dotnetcore2.1, dotnetcore3.1, dotnet5.0, dotnet6, dotnet7, dotnet8, dotnet9,
  ]
validations:
  - name: runtime
    forEach: runtime
    expression: "!(item in params.deprecated)"
    messageExpression: "'The runtime ' + item + ' is deprecated'"
tests:
  - {name: current, inputs: {runtime: python3.13}, expect: pass}
  - {name: a container image, inputs: {packageType: Image}, expect: pass}
  - name: deprecated
    inputs: {runtime: python3.8}
    expect: violation
    message: python3.8 is deprecated
