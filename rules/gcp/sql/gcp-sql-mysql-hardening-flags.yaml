id: gcp-sql-mysql-hardening-flags
title: MySQL instance must not load clients' files or list its databases
description: >-
  With local_infile, an injected query can read files of the application's machine. Without
  skip_show_database, each user can ask for the names of databases.
fix: Set the flag local_infile to "off", and skip_show_database to "on".
severity: medium
enforcement: disabled
source: https://cloud.google.com/sql/docs/mysql/flags
controls: [CM-6, CM-7]
match:
  types: [SqlInstance]
validations:
  - name: local-infile
    unless: variables.engine != 'MYSQL'
    expression: "['local_infile', 'off'] in variables.flags"
    message: The flag local_infile is not off
  - name: skip-show-database
    unless: variables.engine != 'MYSQL'
    expression: "['skip_show_database', 'on'] in variables.flags"
    message: The flag skip_show_database is not on
tests:
  - name: both
    inputs:
      databaseVersion: MYSQL_8_4
      settings:
        databaseFlags: [{name: local_infile, value: "OFF"}, {name: skip_show_database, value: "on"}]
    expect: pass
  - {name: a clone, inputs: {databaseVersion: MYSQL_8_4}, expect: pass}
  - {name: the defaults, inputs: {databaseVersion: MYSQL_8_4, settings: {}}, expect: violation}
