id: aws-database-no-default-admin-name
title: Database administrator must not have a well-known name
description: Password guessing starts with these names.
fix: Choose another name when you create the database. Changing it later may replace the database.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/rds-controls.html#rds-25
controls: [CM-2, CM-6]
params:
  names: [admin, postgres, awsuser]
subjects:
  adminName:
    DbInstance: [username]
    DbCluster: [masterUsername]
    RedshiftCluster: [masterUsername]
    RedshiftNamespace: [adminUsername]
validations:
  - name: name
    subject: adminName
    expression: params.names.all(name, name.lowerAscii() != item.lowerAscii())
tests:
  - {name: a name of its own, inputs: {username: shop_owner}, expect: pass}
  - {name: the usual name, inputs: {username: Admin}, expect: violation}
  - {name: a warehouse, type: RedshiftCluster, inputs: {masterUsername: awsuser}, expect: violation}
