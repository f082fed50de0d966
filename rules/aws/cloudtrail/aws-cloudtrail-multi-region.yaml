id: aws-cloudtrail-multi-region
title: Trail must cover every region
description: An intruder works in the regions that nobody watches. IAM's own events are global ones.
fix: Set isMultiRegionTrail to true, and leave includeGlobalServiceEvents on.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cloudtrail-controls.html#cloudtrail-1
controls: [AU-2, AU-12, CA-7]
match:
  types: ["aws:cloudtrail/trail:Trail"]
variables:
  - name: recordsManagementEvents
    expression: >-
      !isSet(self.?eventSelectors) && !isSet(self.?advancedEventSelectors) ||
      self.?eventSelectors.orValue([]).exists(selector,
        selector.?includeManagementEvents.orValue(true)) ||
      self.?advancedEventSelectors.orValue([]).exists(selector,
        selector.?fieldSelectors.orValue([]).exists(test,
          test.?field.orValue('') == 'eventCategory' && 'Management' in test.?equals.orValue([])))
validations:
  - name: regions
    expression: >-
      self.?isMultiRegionTrail.orValue(false) && self.?includeGlobalServiceEvents.orValue(true)
    unless: "!variables.recordsManagementEvents"
tests:
  - {name: every region, inputs: {isMultiRegionTrail: true}, expect: pass}
  - name: only data events
    inputs: {eventSelectors: [{includeManagementEvents: false}]}
    expect: pass
  - {name: one region by default, inputs: {name: audit}, expect: violation}
  - name: no global events
    inputs:
      isMultiRegionTrail: true
      includeGlobalServiceEvents: false
      advancedEventSelectors: [{fieldSelectors: [{field: eventCategory, equals: [Management]}]}]
    expect: violation
