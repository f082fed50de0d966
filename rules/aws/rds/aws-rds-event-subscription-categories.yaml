id: aws-rds-event-subscription-categories
title: RDS event subscription must include the events that matter
description: A subscription that leaves out failures or changes stays silent when it is needed.
fix: Add the missing categories, or remove eventCategories to get them all.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/rds-controls.html#rds-20
controls: [CA-7, SI-2]
match:
  types: ["aws:rds/eventSubscription:EventSubscription"]
variables:
  - name: required
    expression: >-
      {
        'db-cluster': ['maintenance', 'failure'],
        'db-instance': ['maintenance', 'failure', 'configuration change'],
        'db-parameter-group': ['configuration change'],
        'db-security-group': ['configuration change', 'failure'],
      }
  - name: missing
    expression: >-
      variables.required[?string(self.?sourceType.orValue(''))]
      .orValue([]).filter(category, !(category in item))
validations:
  - name: categories
    forEach: eventCategories
    expression: "!isSet(item) || size(variables.missing) == 0"
    messageExpression: "'These categories are left out: ' + variables.missing.join(', ')"
tests:
  - {name: every category, inputs: {sourceType: db-instance}, expect: pass}
  - name: both of a cluster's
    inputs: {sourceType: db-cluster, eventCategories: [failure, maintenance]}
    expect: pass
  - name: only failures
    inputs: {sourceType: db-cluster, eventCategories: [failure]}
    expect: violation
    message: "left out: maintenance"
