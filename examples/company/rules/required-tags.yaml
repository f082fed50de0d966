id: company-required-tags
title: Resources must say who owns them and who pays
match:
  types: [aws.Taggable]
params:
  tags: [owner, cost-center]
variables:
  - name: missing
    expression: >-
      params.tags.filter(name,
      !isSet(self.?tags[name].or(resource.provider.?defaultTags.tags[name])))
validations:
  - expression: size(variables.missing) == 0
    messageExpression: "'Add the tag ' + variables.missing.join(' and ')"
tests:
  - name: one tag of its own, and one from the provider
    type: aws.Bucket
    inputs: {tags: {owner: shop}}
    provider: {defaultTags: {tags: {cost-center: "42"}}}
    expect: pass
  - name: one is missing
    type: aws.Bucket
    inputs: {tags: {owner: shop}}
    provider: {}
    expect: violation
    message: Add the tag cost-center
