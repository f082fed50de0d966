id: gcp-bigquery-customer-key
title: BigQuery data must be encrypted with a key of your own
description: >-
  With a Cloud KMS key you decide who may decrypt the data, and can cut off access to all of it. A
  table takes its dataset's default key, so one whose dataset is not in the stack passes.
fix: Set defaultEncryptionConfiguration.kmsKeyName on the dataset.
severity: low
enforcement: disabled
source: https://cloud.google.com/bigquery/docs/customer-managed-encryption
controls: [SC-12, SC-28]
subjects:
  dataset: {Dataset: [self]}
  table: {Table: [self]}
variables:
  - name: datasets
    expression: dependenciesOf(self.?datasetId, 'Dataset')
  - name: datasetsWithoutKey
    expression: >-
      indexBy('Dataset', dataset, has(dataset.inputs.datasetId) && isKnown(dataset.inputs.datasetId)
      && !isSet(dataset.inputs.?defaultEncryptionConfiguration.?kmsKeyName),
      dataset.inputs.?datasetId)
  - name: mayInheritKey
    # A dataset that is only read has no inputs.
    expression: >-
      size(variables.datasets) > 0
      ? variables.datasets.all(dataset, size(dataset.inputs) == 0 ||
      isSet(dataset.inputs.?defaultEncryptionConfiguration.?kmsKeyName))
      : !isKnown(self.?datasetId) ||
      !variables.datasetsWithoutKey.has(string(self.?datasetId.orValue('')))
validations:
  - name: dataset
    subject: dataset
    expression: isSet(item.?defaultEncryptionConfiguration.?kmsKeyName)
    message: The dataset has no default key
  - name: table
    subject: table
    expression: >-
      variables.mayInheritKey || isSet(item.?view) || isSet(item.?externalDataConfiguration) ||
      isSet(item.?encryptionConfiguration.?kmsKeyName)
    message: Neither the table nor its dataset has a key
tests:
  - name: a default key
    type: Dataset
    inputs: {defaultEncryptionConfiguration: {kmsKeyName: !unknown later}}
    expect: pass
  - {name: none, type: Dataset, inputs: {}, expect: violation}
  - {name: a dataset kept elsewhere, type: Table, inputs: {datasetId: sales}, expect: pass}
  - name: a table of a dataset with no key
    type: Table
    inputs: {datasetId: sales}
    resources: [{type: Dataset, inputs: {datasetId: sales}}]
    expect: violation
  - name: a view of it
    type: Table
    inputs: {datasetId: sales, view: {query: SELECT 1}}
    resources: [{type: Dataset, inputs: {datasetId: sales}}]
    expect: pass
  - name: on a first preview
    type: Table
    inputs: {datasetId: !unknown later}
    propertyDependencies: {datasetId: [sales]}
    resources: [{type: Dataset, name: sales, inputs: {datasetId: !unknown later}}]
    expect: violation
  - name: a dataset that is only read
    type: Table
    inputs: {datasetId: sales}
    propertyDependencies: {datasetId: [sales]}
    resources: [{type: Dataset, name: sales}]
    expect: pass
