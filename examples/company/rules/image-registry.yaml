id: company-image-registry
title: Images must come from our registry
params:
  registry: registry.example.com/
validations:
  - subject: k8s.container
    forEach: image
    expression: item.startsWith(params.registry)
    messageExpression: item + ' is not from ' + params.registry
tests:
  - name: ours
    type: kubernetes:core/v1:Pod
    inputs: {spec: {containers: [{image: "registry.example.com/shop:1.4"}]}}
    expect: pass
  - name: an init container from Docker Hub
    type: kubernetes:apps/v1:Deployment
    inputs: {spec: {template: {spec: {initContainers: [{image: "busybox:1.37"}]}}}}
    expect: violation
    path: spec.template.spec.initContainers[0].image
