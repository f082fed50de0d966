id: aws-glue-job-no-credential-argument
title: Glue job argument must not hold a credential
description: >-
  Glue shows arguments in the console and in its logs. A Pulumi secret hides them only in the state.
fix: Pass the ARN of a secret and let the job fetch it, or use a Glue connection.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/glue/latest/dg/aws-glue-programming-etl-glue-arguments.html
controls: [IA-5, SC-28]
hideValues: true
params:
  pattern: "(?i)(^|[_.-])(password|passwd|(api|private|secret|secret[_-]?access)[_-]?key)$"
subjects:
  argument: {"aws:glue/job:Job": [defaultArguments.*, nonOverridableArguments.*]}
validations:
  - name: argument
    subject: argument
    expression: >-
      !key.matches(params.pattern) || !isSet(item) || item.startsWith('arn:') ||
      item.startsWith('/')
    messageExpression: key + ' holds a credential in plain text'
tests:
  - name: a parameter's name
    inputs: {defaultArguments: {--db-password: /shop/db, --job-language: python}}
    expect: pass
  - name: a password
    inputs: {defaultArguments: {--db-password: !secret example}}
    expect: violation
    message: --db-password holds
  - {name: a key, inputs: {nonOverridableArguments: {--API_KEY: example}}, expect: violation}
