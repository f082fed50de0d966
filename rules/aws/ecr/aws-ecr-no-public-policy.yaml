id: aws-ecr-no-public-policy
title: ECR policy must not be open to everyone
description: >-
  Every AWS account can pull the images and read what is built into them, or even push its own.
fix: >-
  Name the accounts in Principal, or add a condition on aws:PrincipalOrgID. Publish open images in
  ECR Public.
severity: critical
source: https://docs.aws.amazon.com/AmazonECR/latest/userguide/security-best-practices.html
controls: [AC-3, AC-21]
match:
  types: ["aws:ecr/repositoryPolicy:RepositoryPolicy", "aws:ecr/registryPolicy:RegistryPolicy"]
validations:
  - name: statement
    subject: resourceStatement
    expression: "!variables.isPublicStatement"
    message: This statement opens the images to anyone
tests:
  - name: limited by a condition
    inputs:
      policy:
        Statement:
          Effect: Allow
          Principal: "*"
          Action: "ecr:BatchGetImage"
          Condition: {StringEquals: {"aws:PrincipalOrgID": o-1}}
    expect: pass
  - name: anyone
    inputs:
      policy: >-
        {"Statement": [{"Effect": "Allow", "Principal": "*", "Action": "ecr:BatchGetImage"}]}
    expect: violation
    path: policy.Statement[0]
