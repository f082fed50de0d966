id: gcp-sql-iam-authentication
title: Cloud SQL instance must allow logins through IAM
description: They use short-lived tokens in place of passwords, and end with the person's account.
fix: >-
  Set the flag cloudsql.iam_authentication on PostgreSQL, or cloudsql_iam_authentication on MySQL,
  to "on".
severity: low
enforcement: disabled
source: https://cloud.google.com/sql/docs/postgres/flags
controls: [IA-2, AC-2]
match:
  types: [SqlInstance]
validations:
  - name: postgres
    unless: variables.engine != 'POSTGRES'
    expression: "['cloudsql.iam_authentication', 'on'] in variables.flags"
    message: The flag cloudsql.iam_authentication is not on
  - name: mysql
    unless: variables.engine != 'MYSQL'
    expression: "['cloudsql_iam_authentication', 'on'] in variables.flags"
    message: The flag cloudsql_iam_authentication is not on
tests:
  - name: switched on
    inputs:
      databaseVersion: POSTGRES_17
      settings: {databaseFlags: [{name: cloudsql.iam_authentication, value: "On"}]}
    expect: pass
  - {name: SQL Server, inputs: {databaseVersion: SQLSERVER_2022_WEB, settings: {}}, expect: pass}
  - {name: MySQL, inputs: {databaseVersion: MYSQL_8_4, settings: {}}, expect: violation}
  - name: beside another flag that is not known yet
    inputs:
      databaseVersion: POSTGRES_17
      settings: {databaseFlags: [{name: max_connections, value: !unknown later}]}
    expect: violation
