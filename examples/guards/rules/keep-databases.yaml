id: keep-databases
title: A production database must not be deleted or replaced
description: Either one destroys its data.
fix: Undo the change. To retire the database, take a backup and add a waiver that expires.
severity: critical
match:
  types: ["scaleway:databases/instance:Instance"]
  operations: [delete, replace]
  when: resource.stack == 'prod'
validations:
  - name: kept
    expression: resource.op == 'delete' && resource.options.retainOnDelete
    messageExpression: "'This change would ' + resource.op + ' the database'"
tests:
  - {name: deleted, stack: prod, op: delete, expect: violation}
  - {name: replaced, stack: prod, op: replace, expect: violation}
  - name: only dropped from the state
    stack: prod
    op: delete
    options: {retainOnDelete: true}
    expect: pass
  - {name: updated, stack: prod, op: update, expect: unmatched}
  - {name: another stack, stack: dev, op: delete, expect: unmatched}
