id: aws-glue-job-supported-version
title: Glue Spark job must run a supported version
description: The old versions run releases of Spark and Python that get no security patches.
fix: Raise glueVersion.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/glue-controls.html#glue-4
controls: [CM-2, SI-2]
match:
  types: ["aws:glue/job:Job"]
params:
  minMajor: 3
variables:
  - name: isSpark
    expression: self.?command.name.orValue('') in ['', 'glueetl', 'gluestreaming']
validations:
  - name: version
    forEach: glueVersion
    expression: >-
      !variables.isSpark || !item.matches(r'^\d') ||
      compareVersions(item, string(params.minMajor)) >= 0
tests:
  - {name: current, inputs: {glueVersion: "5.0"}, expect: pass}
  - name: a Python shell job
    inputs: {glueVersion: "1.0", command: {name: pythonshell}}
    expect: pass
  - {name: old, inputs: {glueVersion: "2.0"}, expect: violation}
