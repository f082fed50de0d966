id: aws-autoscaling-multi-az
title: Auto Scaling group must span several zones
description: A group in one Availability Zone has nowhere to launch when that zone fails.
fix: List subnets of at least two zones in vpcZoneIdentifiers.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/autoscaling-controls.html#autoscaling-2
controls: [CP-10, SC-36]
match:
  types: ["aws:autoscaling/group:Group"]
params:
  minZones: 2
validations:
  # Each subnet is taken to be in a zone of its own.
  - name: zones
    expression: >-
      size(self.?availabilityZones.orValue([]).filter(zone, isSet(zone))) >= params.minZones ||
      size(self.?vpcZoneIdentifiers.orValue([]).filter(subnet, isSet(subnet))) >= params.minZones
tests:
  - name: two subnets
    inputs: {vpcZoneIdentifiers: [!unknown later, !unknown later]}
    expect: pass
  - {name: one zone, inputs: {availabilityZones: [eu-west-1a]}, expect: violation}
