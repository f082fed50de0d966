id: company-databases-protected
title: Production databases must be protected from deletion
severity: high
match:
  types: ["aws:rds:Instance", "aws:rds:Cluster"]
  when: resource.stack == 'prod'
validations:
  - expression: self.?deletionProtection.orValue(false)
    message: Set deletionProtection, so that AWS refuses to delete the database
  - expression: resource.options.protect
    message: Set the option protect, so that Pulumi does not try
tests:
  - name: both
    stack: prod
    inputs: {deletionProtection: true}
    options: {protect: true}
    expect: pass
  - {name: neither, stack: prod, expect: violation}
  - {name: another stack, stack: dev, expect: unmatched}
---
id: company-databases-never-replaced
title: Production databases must not be replaced or deleted
severity: critical
match:
  types: ["aws:rds:Instance", "aws:rds:Cluster"]
  operations: [replace, delete]
  when: resource.stack == 'prod'
validations:
  - expression: false
    messageExpression: "'This change would ' + resource.op + ' the database, and lose its data'"
tests:
  - {name: replaced, stack: prod, op: replace, expect: violation}
  - {name: updated, stack: prod, op: update, expect: unmatched}
