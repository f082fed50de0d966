id: nomad-policy-job-acl-valid
title: Policy's jobAcl must name each level above the one that it picks
description: Nomad finds a task through its group, and a group through its job.
fix: Add group beside task, and jobId beside group.
severity: low
source: https://github.com/hashicorp/nomad/blob/main/nomad/structs/acl.go
match:
  types: [Policy]
validations:
  - name: group
    expression: "!isSet(self.?jobAcl.?task) || hasText(self.?jobAcl.?group)"
    message: jobAcl names a task but no group
  - name: job
    expression: "!hasText(self.?jobAcl.?group) || hasText(self.?jobAcl.?jobId)"
    message: jobAcl names a group but no jobId
tests:
  - {name: all levels, inputs: {jobAcl: {jobId: shop, group: web, task: api}}, expect: pass}
  - name: no group
    inputs: {jobAcl: {jobId: shop, task: api}}
    expect: violation
    path: jobAcl.group
  - {name: no job, inputs: {jobAcl: {group: web}}, expect: violation, path: jobAcl.jobId}
  - {name: not known yet, inputs: {jobAcl: !unknown later}, expect: unknown}
