id: aws-ec2-block-devices-encrypted
title: Instance's disks must be encrypted
description: >-
  An unencrypted volume gives unencrypted snapshots, which one mistaken share exposes. It cannot be
  encrypted in place later.
fix: Set encrypted to true on each device, or add an ebs.EncryptionByDefault for the region.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/EBSEncryption.html
controls: [SC-13, SC-28]
subjects:
  machine: {Instance: [self], LaunchConfiguration: [self]}
  device:
    Instance: ["ebsBlockDevices[*]"]
    LaunchConfiguration: ["ebsBlockDevices[*]"]
    LaunchTemplate: ["blockDeviceMappings[*].ebs"]
validations:
  - name: root
    subject: machine
    expression: self.?rootBlockDevice.encrypted.orValue(false)
    unless: >-
      !has(self.rootBlockDevice) && isSet(self.?launchTemplate) || variables.regionEncryptsVolumes
    message: The root volume is not encrypted
  # In a launch template the flag is text. A restored volume is encrypted if its snapshot is.
  - name: device
    subject: device
    expression: string(item.?encrypted.orValue(false)) == 'true' || isSet(item.?snapshotId)
    unless: variables.regionEncryptsVolumes
    message: This volume is not encrypted
tests:
  - name: encrypted, or restored
    inputs: {rootBlockDevice: {encrypted: true}, ebsBlockDevices: [{snapshotId: snap-1}]}
    expect: pass
  - {name: the root volume of a template, inputs: {launchTemplate: {id: lt-1}}, expect: pass}
  - {name: encrypted by default, resources: [{type: EncryptionByDefault}], expect: pass}
  - name: an encrypted template
    type: LaunchTemplate
    inputs: {blockDeviceMappings: [{ebs: {encrypted: "true"}}]}
    expect: pass
  - {name: the image's root volume, inputs: {ami: ami-1}, expect: violation, message: root volume}
  - name: a plain template
    type: LaunchTemplate
    inputs: {blockDeviceMappings: [{ebs: {volumeSize: 20}}]}
    expect: violation
