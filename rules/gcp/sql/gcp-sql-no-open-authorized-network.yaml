id: gcp-sql-no-open-authorized-network
title: Cloud SQL instance must not admit the whole internet
description: With an open range, only a password stands between the internet and the data.
fix: List only your clients' ranges, or none and connect through a Cloud SQL connector.
severity: critical
source: https://cloud.google.com/sql/docs/mysql/configure-ip
controls: [AC-4, SC-7]
match:
  types: [SqlInstance]
variables:
  - name: ranges
    expression: >-
      self.?settings.?ipConfiguration.?authorizedNetworks.orValue([]).map(network, network.?value)
  - name: isPrivate
    expression: "!self.?settings.?ipConfiguration.?ipv4Enabled.orValue(true)"
validations:
  - name: open-range
    forEach: settings.ipConfiguration.authorizedNetworks[*].value
    expression: variables.isPrivate || !coversInternet(item)
    messageExpression: "'The authorized network ' + item + ' is the whole internet'"
  - name: open-together
    unless: variables.ranges.exists(range, isKnown(range) && coversInternet(range))
    expression: variables.isPrivate || !coversInternet(variables.ranges)
    message: Together, the authorized networks are the whole internet
tests:
  - name: an office
    inputs: {settings: {ipConfiguration: {authorizedNetworks: [{value: 192.0.2.0/24}]}}}
    expect: pass
  - name: open
    inputs: {settings: {ipConfiguration: {authorizedNetworks: [{value: 0.0.0.0/0}]}}}
    expect: violation
    path: settings.ipConfiguration.authorizedNetworks[0].value
  - name: two halves
    inputs:
      settings: {ipConfiguration: {authorizedNetworks: [{value: 0.0.0.0/1}, {value: 128.0.0.0/1}]}}
    expect: violation
  - name: no public address
    inputs:
      settings: {ipConfiguration: {ipv4Enabled: false, authorizedNetworks: [{value: 0.0.0.0/0}]}}
    expect: pass
  - name: not known yet
    inputs: {settings: {ipConfiguration: {authorizedNetworks: [{value: !unknown later}]}}}
    expect: unknown
