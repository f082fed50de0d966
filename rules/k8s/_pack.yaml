description: Kubernetes workloads and RBAC, with the Pod Security Standards.
strictTypes: true
types:
  Pod: ["kubernetes:core/v1:Pod"]
  PodTemplate: ["kubernetes:core/v1:PodTemplate"]
  CronJob: ["kubernetes:batch/*:CronJob"]
  # The kinds that hold a pod template in spec.template.
  Controller:
    - kubernetes:apps/*:Deployment
    - kubernetes:apps/*:StatefulSet
    - kubernetes:apps/*:DaemonSet
    - kubernetes:apps/*:ReplicaSet
    - kubernetes:batch/v1:Job
    - kubernetes:core/v1:ReplicationController
    - kubernetes:extensions/v1beta1:Deployment
    - kubernetes:extensions/v1beta1:DaemonSet
    - kubernetes:extensions/v1beta1:ReplicaSet
  Workload: [Pod, PodTemplate, Controller, CronJob]
  Role: ["kubernetes:rbac.authorization.k8s.io/*:Role"]
  ClusterRole: ["kubernetes:rbac.authorization.k8s.io/*:ClusterRole"]
  RoleBinding: ["kubernetes:rbac.authorization.k8s.io/*:RoleBinding"]
  ClusterRoleBinding: ["kubernetes:rbac.authorization.k8s.io/*:ClusterRoleBinding"]
subjects:
  podSpec:
    Pod: [spec]
    PodTemplate: [template.spec]
    Controller: [spec.template.spec]
    CronJob: [spec.jobTemplate.spec.template.spec]
  podMetadata:
    Pod: [metadata]
    PodTemplate: [template.metadata]
    Controller: [spec.template.metadata]
    CronJob: [spec.jobTemplate.spec.template.metadata]
  container:
    Pod:
      - spec.containers[*]
      - spec.initContainers[*]
      - spec.ephemeralContainers[*]
    PodTemplate:
      - template.spec.containers[*]
      - template.spec.initContainers[*]
      - template.spec.ephemeralContainers[*]
    Controller:
      - spec.template.spec.containers[*]
      - spec.template.spec.initContainers[*]
      - spec.template.spec.ephemeralContainers[*]
    CronJob:
      - spec.jobTemplate.spec.template.spec.containers[*]
      - spec.jobTemplate.spec.template.spec.initContainers[*]
      - spec.jobTemplate.spec.template.spec.ephemeralContainers[*]
  # The Pod's own, and each container's.
  securityContext:
    Pod:
      - spec.securityContext
      - spec.containers[*].securityContext
      - spec.initContainers[*].securityContext
      - spec.ephemeralContainers[*].securityContext
    PodTemplate:
      - template.spec.securityContext
      - template.spec.containers[*].securityContext
      - template.spec.initContainers[*].securityContext
      - template.spec.ephemeralContainers[*].securityContext
    Controller:
      - spec.template.spec.securityContext
      - spec.template.spec.containers[*].securityContext
      - spec.template.spec.initContainers[*].securityContext
      - spec.template.spec.ephemeralContainers[*].securityContext
    CronJob:
      - spec.jobTemplate.spec.template.spec.securityContext
      - spec.jobTemplate.spec.template.spec.containers[*].securityContext
      - spec.jobTemplate.spec.template.spec.initContainers[*].securityContext
      - spec.jobTemplate.spec.template.spec.ephemeralContainers[*].securityContext
  roleRule:
    Role: ["rules[*]"]
    ClusterRole: ["rules[*]"]
  # A user, group or service account to which a role is bound.
  grantee:
    ClusterRoleBinding: ["subjects[*]"]
    RoleBinding: ["subjects[*]"]
params:
  allowInUserNamespace: false
variables:
  - name: podSpec
    expression: >-
      (resource.type.endsWith(':Pod') ? self.?spec :
      resource.type.endsWith(':PodTemplate') ? self.?template.spec :
      resource.type.endsWith(':CronJob') ? self.?spec.jobTemplate.spec.template.spec :
      self.?spec.template.spec).orValue({})
  # Windows has no capabilities, seccomp or setuid, and the server refuses those fields there.
  - name: onWindows
    expression: variables.podSpec.?os.name.orValue('') == 'windows'
  - name: exemptInUserNamespace
    expression: params.allowInUserNamespace && !variables.podSpec.?hostUsers.orValue(true)
