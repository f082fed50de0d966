id: aws-sagemaker-notebook-no-root-access
title: SageMaker notebook must not give its users root
description: Root can change the instance's software and switch off its monitoring.
fix: Set rootAccess to Disabled, and install packages in a lifecycle configuration.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/sagemaker-controls.html#sagemaker-3
controls: [AC-6]
match:
  types: ["aws:sagemaker/notebookInstance:NotebookInstance"]
validations:
  - name: root
    expression: self.?rootAccess.orValue('') == 'Disabled'
tests:
  - {name: no root, inputs: {rootAccess: Disabled}, expect: pass}
  - {name: root by default, inputs: {name: lab}, expect: violation}
