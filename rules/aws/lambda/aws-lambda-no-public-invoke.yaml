id: aws-lambda-no-public-invoke
title: Lambda function must not be open to every AWS account
description: Anyone with an AWS account can run the function, with its role and at your cost.
fix: Name an account or a service as principal, or set sourceArn, sourceAccount or principalOrgId.
severity: critical
source: https://docs.aws.amazon.com/securityhub/latest/userguide/lambda-controls.html#lambda-1
controls: [AC-3, AC-6, SC-7]
match:
  types: ["aws:lambda/permission:Permission"]
variables:
  # aws-lambda-url-requires-auth reports an open function URL.
  - name: onlyServesUrl
    expression: >-
      self.?functionUrlAuthType.orValue('') == 'NONE' || self.?invokedViaFunctionUrl.orValue(false)
validations:
  - name: principal
    forEach: principal
    expression: >-
      item != '*' || isSet(self.?sourceArn) || isSet(self.?sourceAccount) ||
      isSet(self.?principalOrgId) || variables.onlyServesUrl
tests:
  - {name: one organization, inputs: {principal: "*", principalOrgId: o-1}, expect: pass}
  - {name: a function URL, inputs: {principal: "*", functionUrlAuthType: NONE}, expect: pass}
  - {name: anyone, inputs: {principal: "*"}, expect: violation, path: principal}
  - name: anyone who signs the request
    inputs: {principal: "*", functionUrlAuthType: AWS_IAM}
    expect: violation
