id: gcp-sql-no-public-ip
title: Cloud SQL instance must not have a public address
description: >-
  It gets one by default, even beside a private network. One wide authorized network then puts it on
  the internet.
fix: Set settings.ipConfiguration.ipv4Enabled to false, and give it a privateNetwork.
severity: medium
enforcement: disabled
source: https://cloud.google.com/sql/docs/mysql/configure-private-ip
controls: [SC-7]
match:
  types: [SqlInstance]
validations:
  - name: address
    unless: "!has(self.settings)"
    expression: "!self.?settings.?ipConfiguration.?ipv4Enabled.orValue(true)"
    message: The instance has a public address
tests:
  - {name: private, inputs: {settings: {ipConfiguration: {ipv4Enabled: false}}}, expect: pass}
  - name: only a private network
    inputs: {settings: {ipConfiguration: {privateNetwork: !unknown later}}}
    expect: violation
    path: settings.ipConfiguration.ipv4Enabled
