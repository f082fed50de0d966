id: gcp-sql-postgres-log-level-flags
title: PostgreSQL instance must not log more detail than its defaults
description: Logged statements carry their data, so such logs show it to everyone who reads logs.
fix: Remove the flag, as its default is sound.
severity: low
enforcement: disabled
source: https://cloud.google.com/sql/docs/postgres/flags
controls: [AU-3, CM-6]
match:
  types: [SqlInstance]
variables:
  - name: name
    expression: item.?name.orValue('')
  - name: isErrorLevel
    expression: variables.flagValue in ['error', 'log', 'fatal', 'panic']
validations:
  - name: level
    subject: databaseFlag
    unless: variables.engine != 'POSTGRES'
    expression: >-
      (variables.name != 'log_error_verbosity' || variables.flagValue != 'verbose') &&
      (variables.name != 'log_min_error_statement' || variables.isErrorLevel) &&
      (variables.name != 'log_min_duration_statement' || variables.flagValue == '-1') &&
      (variables.name != 'log_min_messages' || variables.isErrorLevel ||
      variables.flagValue == 'warning')
    messageExpression: "'The flag ' + item.name + ' makes the log hold too much'"
tests:
  - name: sound values
    inputs:
      databaseVersion: POSTGRES_17
      settings:
        databaseFlags:
          - {name: log_min_messages, value: WARNING}
          - {name: log_min_duration_statement, value: "-1"}
    expect: pass
  - name: statements that only warn
    inputs:
      databaseVersion: POSTGRES_17
      settings: {databaseFlags: [{name: log_min_error_statement, value: warning}]}
    expect: violation
  - name: each statement
    inputs:
      databaseVersion: POSTGRES_17
      settings: {databaseFlags: [{name: log_min_duration_statement, value: "0"}]}
    expect: violation
    path: settings.databaseFlags[0]
