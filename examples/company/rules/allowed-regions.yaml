id: company-allowed-regions
title: Resources must stay in the EU
match:
  types: ["aws:*"]
  # Global services, which are often managed through us-east-1.
  exclude: ["aws:iam/*", "aws:route53/*", "aws:cloudfront/*", "aws:organizations/*"]
params:
  regions: [eu-west-1, eu-central-1]
validations:
  - expression: self.?region.or(resource.provider.?region).orValue('') in params.regions
    messageExpression: "'Set the region to ' + params.regions.join(' or ')"
tests:
  - {name: the provider's region, type: aws.Bucket, provider: {region: eu-west-1}, expect: pass}
  - {name: another one, type: aws.Bucket, provider: {region: us-east-1}, expect: violation}
  - name: a region of its own wins
    type: aws.Bucket
    inputs: {region: us-east-1}
    provider: {region: eu-west-1}
    expect: violation
  - {name: IAM, type: "aws:iam/role:Role", provider: {region: us-east-1}, expect: unmatched}
