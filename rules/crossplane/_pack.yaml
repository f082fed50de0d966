description: Crossplane managed resources, and EKS Pod Identity associations in particular.
strictTypes: true
types:
  Managed: ["kubernetes:*.upbound.io/*:*", "kubernetes:*.crossplane.io/*:*"]
  # The namespaced group, and the cluster-scoped one.
  Association:
    - kubernetes:eks.aws.m.upbound.io/*:PodIdentityAssociation
    - kubernetes:eks.aws.upbound.io/*:PodIdentityAssociation
