description: Crossplane managed resources, and EKS Pod Identity associations in particular.
types:
  Managed: ["kubernetes:*.upbound.io/*:*", "kubernetes:*.crossplane.io/*:*"]
  # The cluster-scoped group eks.aws.upbound.io, and the namespaced eks.aws.m.upbound.io.
  Association: ["kubernetes:eks.aws*.upbound.io/*:PodIdentityAssociation"]
