description: Crossplane managed resources, and EKS Pod Identity associations in particular.
types:
  Managed: ["kubernetes:*.upbound.io/*:*", "kubernetes:*.crossplane.io/*:*"]
  Association:
    - kubernetes:eks.aws.m.upbound.io/*:PodIdentityAssociation
    - kubernetes:eks.aws.upbound.io/*:PodIdentityAssociation
