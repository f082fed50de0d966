id: gcp-sql-no-open-authorized-network
title: Cloud SQL instance must not admit the whole internet
description: With an open range, only a password stands between the internet and the data.
fix: List only your clients' ranges, or none and connect through a Cloud SQL connector.
severity: critical
source: https://cloud.google.com/sql/docs/mysql/configure-ip
controls: [AC-4, SC-7]
match:
  types: [SqlInstance]
validations:
  - name: networks
    forEach: settings.ipConfiguration.authorizedNetworks
    expression: >-
      !self.?settings.?ipConfiguration.?ipv4Enabled.orValue(true) ||
      !coversInternet(item.map(network, network.?value))
    message: The authorized networks are the whole internet
tests:
  - name: an office
    inputs: {settings: {ipConfiguration: {authorizedNetworks: [{value: 192.0.2.0/24}]}}}
    expect: pass
  - name: open
    inputs: {settings: {ipConfiguration: {authorizedNetworks: [{value: 0.0.0.0/0}]}}}
    expect: violation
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
