description: Control Plane identities, policies, workloads, GVCs and IP sets.
types:
  Identity: ["cpln:index/identity:Identity"]
  Policy: ["cpln:index/policy:Policy"]
  Workload: ["cpln:index/workload:Workload"]
  Gvc: ["cpln:index/gvc:Gvc"]
  IpSet: ["cpln:index/ipSet:IpSet"]
variables:
  - name: onlySuperusers
    expression: >-
      item.?principalLinks.orValue([]).all(link,
      link == 'group/superusers' || link.endsWith('/group/superusers'))
