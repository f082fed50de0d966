description: Google Cloud OS policy assignments, firewalls and buckets.
types:
  Assignment: ["gcp:osconfig/osPolicyAssignment:OsPolicyAssignment"]
  Firewall: ["gcp:compute/firewall:Firewall"]
  BucketMember: ["gcp:storage/bucketIAMMember:BucketIAMMember"]
  BucketBinding: ["gcp:storage/bucketIAMBinding:BucketIAMBinding"]
  BucketAcl: ["gcp:storage/bucketACL:BucketACL"]
  BucketAccessControl: ["gcp:storage/bucketAccessControl:BucketAccessControl"]
variables:
  - name: closed
    # A firewall that names no source at all admits everyone.
    expression: >-
      !coversInternet(self.?sourceRanges) &&
      (isSet(self.?sourceRanges) || isSet(self.?sourceTags) || isSet(self.?sourceServiceAccounts))
      || !(self.?direction.orValue('') in ['', 'INGRESS']) || self.?disabled.orValue(false) == true
