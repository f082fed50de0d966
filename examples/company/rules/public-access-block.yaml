id: company-public-access-block
title: Each bucket must have a public access block with all four settings on
severity: high
match:
  types: [aws.Bucket]
validations:
  - expression: >-
      anyLinked('aws.PublicAccessBlock', block,
      names(block.inputs.?bucket, resource, self.?bucket, 'aws.Bucket'),
      ['blockPublicAcls', 'blockPublicPolicy', 'ignorePublicAcls', 'restrictPublicBuckets']
      .all(setting, block.inputs[?setting].orValue(false)))
tests:
  - name: a new bucket with its block
    resourceName: assets
    resources:
      - type: aws.PublicAccessBlock
        inputs:
          bucket: !unknown later
          blockPublicAcls: true
          blockPublicPolicy: true
          ignorePublicAcls: true
          restrictPublicBuckets: true
        propertyDependencies: {bucket: [assets]}
    expect: pass
  - name: only one setting
    inputs: {bucket: assets}
    resources: [{type: aws.PublicAccessBlock, inputs: {bucket: assets, blockPublicAcls: true}}]
    expect: violation
  - {name: no block, inputs: {bucket: assets}, expect: violation}
