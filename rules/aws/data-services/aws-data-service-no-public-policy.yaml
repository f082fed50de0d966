id: aws-data-service-no-public-policy
title: Table, stream, catalog or log policy must not be open to everyone
description: Every AWS account can read or write the data, as the statement allows.
fix: Name the accounts or the service in Principal, or add a condition on aws:PrincipalOrgID.
severity: critical
source: https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/rbac-bpa-rbp.html
controls: [AC-3, AC-6, SC-7]
match:
  types:
    - "aws:dynamodb/resourcePolicy:ResourcePolicy"
    - "aws:kinesis/resourcePolicy:ResourcePolicy"
    - "aws:msk/clusterPolicy:ClusterPolicy"
    - "aws:glue/resourcePolicy:ResourcePolicy"
    - "aws:cloudwatch/logResourcePolicy:LogResourcePolicy"
    - "aws:cloudwatch/logDestinationPolicy:LogDestinationPolicy"
validations:
  - name: statement
    subject: resourceStatement
    expression: "!variables.isPublicStatement"
    message: This statement opens the data to anyone
tests:
  - name: limited by a condition
    inputs:
      policy:
        Statement:
          Effect: Allow
          Principal: "*"
          Action: "dynamodb:Scan"
          Condition: {StringEquals: {"aws:PrincipalOrgID": o-1}}
    expect: pass
  - name: anyone
    inputs:
      policy: '{"Statement": [{"Effect": "Allow", "Principal": "*", "Action": "dynamodb:Scan"}]}'
    expect: violation
    path: policy.Statement[0]
  - name: a log policy
    type: "aws:cloudwatch/logResourcePolicy:LogResourcePolicy"
    inputs: {policyDocument: '{"Statement": {"Effect": "Allow", "Principal": "*"}}'}
    expect: violation
