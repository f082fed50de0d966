description: Control Plane identities, policies, workloads, GVCs and IP sets.
strictTypes: true
types:
  Identity: ["cpln:index/identity:Identity"]
  Policy: ["cpln:index/policy:Policy"]
  Workload: ["cpln:index/workload:Workload"]
  Gvc: ["cpln:index/gvc:Gvc"]
  IpSet: ["cpln:index/ipSet:IpSet"]
subjects:
  # The value of an environment variable, whose name is `key`.
  env:
    Workload: [{name: container, path: "containers[*].env.*"}]
    Gvc: [{name: gvc, path: env.*}]
  # What an identity may publish or subscribe to in NATS, with its `allows` and `denies`.
  natsPermission:
    Identity:
      - {name: publish, path: ngsAccessPolicy.pub}
      - {name: subscribe, path: ngsAccessPolicy.sub}
variables:
  - name: onlySuperusers
    expression: >-
      item.?principalLinks.orValue([]).all(link,
      link == 'group/superusers' || link.endsWith('/group/superusers'))
