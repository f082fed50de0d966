id: gcp-iam-no-user-managed-key
title: Service account must not have a user-managed key
description: Such a key works from anywhere and by default never expires, so each copy is a way in.
fix: >-
  Remove the key. Attach the account to the workload, or use Workload Identity Federation outside
  Google Cloud.
severity: high
enforcement: advisory
source: https://cloud.google.com/iam/docs/creating-managing-service-account-keys
controls: [IA-5, AC-2]
match:
  types: ["gcp:serviceaccount/key:Key"]
validations:
  - name: key
    expression: false
    message: This is a long-lived key of a service account
tests:
  - {name: a generated key, inputs: {serviceAccountId: !unknown later}, expect: violation}
  - {name: an account alone, type: ServiceAccount, expect: unmatched}
