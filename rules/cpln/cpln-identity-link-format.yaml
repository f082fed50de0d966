id: cpln-identity-link-format
title: Identity must refer to cloud accounts and agents by link
description: >-
  The provider refuses a bare name where it expects a link to a cloud account or an agent.
fix: Pass the resource's selfLink, or write a link such as //cloudaccount/NAME or //agent/NAME.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/internal/provider/validators
match:
  types: [Identity]
variables:
  - name: link
    expression: "'/org/[^/]+/|//.'"
validations:
  - name: aws
    expression: >-
      !has(self.awsAccessPolicy) ||
      self.awsAccessPolicy.?cloudAccountLink.orValue('').matches(variables.link)
    message: The AWS access policy needs a link to a cloud account
  - name: azure
    expression: >-
      !has(self.azureAccessPolicy) ||
      self.azureAccessPolicy.?cloudAccountLink.orValue('').matches(variables.link)
    message: The Azure access policy needs a link to a cloud account
  - name: gcp
    expression: >-
      !has(self.gcpAccessPolicy) ||
      self.gcpAccessPolicy.?cloudAccountLink.orValue('').matches(variables.link)
    message: The GCP access policy needs a link to a cloud account
  - name: ngs
    expression: >-
      !has(self.ngsAccessPolicy) ||
      self.ngsAccessPolicy.?cloudAccountLink.orValue('').matches(variables.link)
    message: The NGS access policy needs a link to a cloud account
  - name: agent
    forEach: networkResources[*].agentLink
    expression: item == '' || item.matches(variables.link)
    messageExpression: item + ' is not a link to an agent'
tests:
  - name: full and short links
    inputs:
      awsAccessPolicy: {cloudAccountLink: /org/acme/cloudaccount/aws}
      networkResources: [{agentLink: //agent/office}]
    expect: pass
  - name: a name for AWS
    inputs: {awsAccessPolicy: {cloudAccountLink: aws}}
    expect: violation
    path: awsAccessPolicy.cloudAccountLink
  - {name: no link for Azure, inputs: {azureAccessPolicy: {}}, expect: violation}
  - name: only the org
    inputs: {gcpAccessPolicy: {cloudAccountLink: /org/acme}}
    expect: violation
  - {name: an empty link, inputs: {ngsAccessPolicy: {cloudAccountLink: ""}}, expect: violation}
  - {name: an agent's name, inputs: {networkResources: [{agentLink: office}]}, expect: violation}
  - {name: not known yet, inputs: {awsAccessPolicy: !unknown later}, expect: unknown}
