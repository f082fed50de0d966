id: aws-waf-protects-endpoint
title: Distribution or REST API stage must have a web ACL
description: >-
  A web ACL is where floods and common attacks are stopped before they reach the application.
fix: Set the distribution's webAclId, or add a wafv2.WebAclAssociation for the stage.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cloudfront-controls.html#cloudfront-6
controls: [AC-4, SC-7]
subjects:
  distribution: {Distribution: [self]}
  stage: {RestStage: [self]}
variables:
  - name: associatedByReference
    expression: >-
      anyLinked('WebAclAssociation', association,
        names(
          association.inputs.?resourceArn, resource, optional.none(),
          ['RestStage', 'LoadBalancer']))
  # An ARN that is written out ends in /restapis/API/stages/NAME.
  - name: associatedByArn
    expression: >-
      indexBy('WebAclAssociation', association,
        isKnown(association.inputs.?resourceArn) &&
        association.inputs.?resourceArn.orValue('').matches('/restapis/[^/]+/stages/[^/]+$'),
        association.inputs.resourceArn.find('[^/]+/stages/[^/]+$').split('/'))
      .has([self.?restApi, 'stages', self.?stageName])
validations:
  - name: distribution
    subject: distribution
    expression: isSet(item.?webAclId)
  - name: stage
    subject: stage
    expression: variables.associatedByReference
    unless: variables.associatedByArn
tests:
  - {name: a protected distribution, inputs: {webAclId: !unknown later}, expect: pass}
  - {name: a bare distribution, inputs: {enabled: true}, expect: violation}
  - name: an association
    type: RestStage
    inputs: {stageName: prod}
    resources:
      - type: WebAclAssociation
        inputs: {resourceArn: !unknown later}
        propertyDependencies: {resourceArn: [self]}
    expect: pass
  - name: an association with the ARN
    type: RestStage
    inputs: {restApi: a1, stageName: prod}
    resources:
      - type: WebAclAssociation
        inputs: {resourceArn: "arn:aws:apigateway:eu-west-1::/restapis/a1/stages/prod"}
    expect: pass
  - name: the association of a load balancer
    type: RestStage
    inputs: {restApi: a1, stageName: prod}
    resources:
      - {type: LoadBalancer, name: web}
      - type: WebAclAssociation
        inputs: {resourceArn: !unknown later}
        propertyDependencies: {resourceArn: [web]}
    expect: violation
