id: crossplane-pod-identity-unique
title: A service account must have only one pod identity association
description: >-
  EKS allows one association for each service account of a cluster. Of two, whichever is created
  first decides the role, and the other never becomes ready.
fix: Keep one association, and give its role the permissions of both.
severity: high
source: https://docs.aws.amazon.com/eks/latest/userguide/pod-identities.html
match:
  types: [Association]
variables:
  - name: rival
    expression: |-
      indexBy('Association', other,
        cel.bind(spec, other.inputs.?spec,
          spec.?managementPolicies.orValue(['*']).exists(name, name in ['*', 'Create']) &&
          (isSet(spec.?forProvider.?namespace) || isSet(spec.?initProvider.?namespace)) &&
          (isSet(spec.?forProvider.?serviceAccount) || isSet(spec.?initProvider.?serviceAccount)) &&
          (isSet(spec.?forProvider.?clusterName) || isSet(spec.?initProvider.?clusterName) ||
           firstSet(spec.?forProvider.?clusterNameRef, spec.?initProvider.?clusterNameRef)
             .?name.orValue('') != '')),
        cel.bind(main, other.inputs.?spec.?forProvider,
        cel.bind(init, other.inputs.?spec.?initProvider,
        cel.bind(cluster, firstSet(main.?clusterName, init.?clusterName), [
          string(firstSet(main.?namespace, init.?namespace).orValue('')),
          string(firstSet(main.?serviceAccount, init.?serviceAccount).orValue('')),
          main.?region,  // the CRD has none in initProvider
          other.inputs.?metadata.?namespace,
          string(other.inputs.?spec.?providerConfigRef.?name.orValue('default')),
          link(cluster, dependenciesOf(other.inputs.?spec, 'aws:eks/cluster:Cluster')),
          isSet(cluster) ? optional.none()
            : firstSet(main.?clusterNameRef, init.?clusterNameRef).?name
        ])))
      ).duplicateOf(resource)
validations:
  - name: only-association
    expression: >-
      !isSet(firstSet(self.?spec.?forProvider.?serviceAccount,
      self.?spec.?initProvider.?serviceAccount)) || !variables.rival.hasValue()
    message: Another association is for the same service account
    messageExpression: >-
      'The association ' + variables.rival.value().name + ' is for the same service account'
tests:
  - name: two accounts
    inputs: {spec: {forProvider: {clusterName: prod, namespace: shop, serviceAccount: api}}}
    resources:
      - type: Association
        inputs:
          spec: {forProvider: {clusterName: !unknown x, namespace: shop, serviceAccount: web}}
    expect: pass
  - name: one account
    inputs:
      spec: {forProvider: {clusterNameRef: {name: prod}, namespace: shop, serviceAccount: api}}
    resources:
      - type: Association
        name: older
        inputs:
          spec:
            forProvider: {clusterNameRef: {name: prod}, namespace: shop}
            initProvider: {serviceAccount: api}
    expect: violation
    path: spec.forProvider.serviceAccount
    message: The association older is
  - name: one cluster on a first preview
    inputs: {spec: {forProvider: {clusterName: !unknown x, namespace: shop, serviceAccount: api}}}
    propertyDependencies: {spec: [prod]}
    resources:
      - {type: "aws:eks/cluster:Cluster", name: prod}
      - type: Association
        inputs:
          spec: {forProvider: {clusterName: !unknown x, namespace: shop, serviceAccount: api}}
        propertyDependencies: {spec: [prod]}
    expect: violation
  - name: an account not known yet
    inputs: {spec: {forProvider: {clusterName: prod, namespace: shop, serviceAccount: api}}}
    resources:
      - type: Association
        inputs:
          spec: {forProvider: {clusterName: prod, namespace: shop, serviceAccount: !unknown x}}
    expect: unknown
  - name: a namesake in another group
    inputs: {spec: {forProvider: {clusterName: prod, namespace: shop, serviceAccount: api}}}
    resources:
      - type: kubernetes:eks.awscc.upbound.io/v1beta1:PodIdentityAssociation
        inputs: {spec: {forProvider: {clusterName: prod, namespace: shop, serviceAccount: api}}}
    expect: pass
