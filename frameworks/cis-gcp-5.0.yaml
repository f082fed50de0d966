id: cis-gcp-5.0
title: CIS Google Cloud Platform Foundation Benchmark v5.0.0
version: "5.0.0"
source: https://www.cisecurity.org/benchmark/google_cloud_computing_platform
note: >-
  The control ids follow Prowler's copy of the benchmark. Where one rule serves several controls,
  all of its resources count toward each of them.
controls:
  - {id: "1.1.1", title: Super admin address belongs to no individual, checkable: false}
  - {id: "1.1.2", title: Super admins do no cloud administration, checkable: false}
  - {id: "1.1.3", title: Folders follow environment and sensitivity, checkable: false}
  - {id: "1.1.4", title: Organisation policies set central constraints, checkable: false}
  - id: "1.2"
    title: Only company accounts get access
    rules: [gcp-iam-no-personal-account]
  - {id: "1.3", title: People sign in with a second factor, checkable: false}
  - {id: "1.4", title: Administrators use security keys, checkable: false}
  - id: "1.5"
    title: No user-managed service account keys
    rules: [gcp-iam-no-user-managed-key]
  - id: "1.6"
    title: Service accounts hold no admin roles
    rules: [gcp-iam-service-account-no-admin-role]
  - id: "1.7"
    title: No project-wide service account impersonation
    rules: [gcp-iam-no-broad-impersonation]
  - {id: "1.8", title: Service account keys rotate within 90 days, checkable: false}
  - id: "1.9"
    title: Service account admins and users differ
    rules: [gcp-iam-duties-separated]
  - id: "1.10"
    title: KMS keys are not public
    rules: [gcp-kms-no-public-access]
  - id: "1.11"
    title: KMS keys rotate within 90 days
    rules: [gcp-kms-key-rotation]
  - id: "1.12"
    title: KMS admins and key users differ
    rules: [gcp-iam-duties-separated]
  - {id: "1.13", title: No API keys for unused services, checkable: false}
  - id: "1.14"
    title: API keys name their allowed clients
    rules: [gcp-apikey-client-restricted]
  - id: "1.15"
    title: API keys name their allowed APIs
    rules: [gcp-apikey-api-restricted]
  - {id: "1.16", title: API keys rotate within 90 days, checkable: false}
  - {id: "1.17", title: The organisation has essential contacts, checkable: false}
  - id: "1.18"
    title: No secrets in function environment variables
    rules: [gcp-run-env-no-credential]
  - id: "2.1"
    title: Audit logs cover all services and users
    rules: [gcp-iam-audit-config-complete]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - {id: "2.2", title: Workspace audit logs reach Google Cloud, checkable: false}
  - {id: "2.3", title: A sink exports every log entry, checkable: false}
  - id: "2.4"
    title: Log buckets have locked retention
    rules: [gcp-bucket-log-retention-locked]
  - {id: "2.5", title: Alert on project ownership changes, checkable: false}
  - {id: "2.6", title: Alert on audit configuration changes, checkable: false}
  - {id: "2.7", title: Alert on custom role changes, checkable: false}
  - {id: "2.8", title: Alert on firewall rule changes, checkable: false}
  - {id: "2.9", title: Alert on route changes, checkable: false}
  - {id: "2.10", title: Alert on VPC network changes, checkable: false}
  - {id: "2.11", title: Alert on bucket permission changes, checkable: false}
  - {id: "2.12", title: Alert on Cloud SQL configuration changes, checkable: false}
  - id: "2.13"
    title: Every network logs DNS queries
    rules: [gcp-network-dns-logging]
  - {id: "2.14", title: Asset inventory is switched on, checkable: false}
  - {id: "2.15", title: Access Transparency is switched on, checkable: false}
  - {id: "2.16", title: Access Approval is switched on, checkable: false}
  - id: "2.17"
    title: HTTP load balancers log requests
    rules: [gcp-loadbalancer-http-logging]
  - id: "3.1"
    title: Projects have no default network
    rules: [gcp-network-no-default-network]
  - {id: "3.2", title: No legacy networks remain, checkable: false}
  - id: "3.3"
    title: Public zones use DNSSEC
    rules: [gcp-dns-dnssec-enabled]
  - id: "3.4"
    title: Key-signing keys avoid RSASHA1
    rules: [gcp-dns-no-rsasha1]
  - id: "3.5"
    title: Zone-signing keys avoid RSASHA1
    rules: [gcp-dns-no-rsasha1]
  - id: "3.6"
    title: SSH is closed to the internet
    rules: [gcp-firewall-no-open-admin-port, gcp-firewall-policy-no-open-admin-port]
    note: Open RDP fails it too.
  - id: "3.7"
    title: RDP is closed to the internet
    rules: [gcp-firewall-no-open-admin-port, gcp-firewall-policy-no-open-admin-port]
    note: Open SSH fails it too.
  - {id: "3.8", title: Service perimeters guard supported services, checkable: false}
  - {id: "3.9", title: Google APIs are reached through private endpoints, checkable: false}
  - id: "3.10"
    title: Every subnet has flow logs
    rules: [gcp-network-subnet-flow-logs]
    note: "Looser than the control. The sampling rate, interval and filter are not judged."
  - id: "3.11"
    title: Load balancers refuse weak TLS
    rules: [gcp-loadbalancer-ssl-policy-required, gcp-loadbalancer-ssl-policy-strong]
  - {id: "3.12", title: Traffic arrives only through Identity-Aware Proxy, checkable: false}
  - id: "4.1"
    title: Machines avoid the default service account
    rules: [gcp-compute-no-default-service-account]
  - id: "4.2"
    title: No default account with every API scope
    rules: [gcp-compute-no-default-account-full-access]
  - id: "4.3"
    title: Machines block project-wide SSH keys
    rules: [gcp-compute-block-project-ssh-keys]
  - id: "4.4"
    title: OS Login is on
    rules: [gcp-compute-os-login]
    note: "A machine that does not set the key passes, since it follows its project."
  - id: "4.5"
    title: Interactive serial ports are off
    rules: [gcp-compute-no-serial-port]
  - id: "4.6"
    title: Machines do not forward IP packets
    rules: [gcp-compute-no-ip-forwarding]
  - id: "4.7"
    title: "Critical disks use the customer's keys"
    rules: [gcp-compute-disk-customer-key]
    note: >-
      Looser than the control. A Cloud KMS key passes, where CIS names only customer-supplied keys.
  - id: "4.8"
    title: Machines run as Shielded VMs
    rules: [gcp-compute-shielded-vm]
  - id: "4.9"
    title: Machines have no public address
    rules: [gcp-compute-no-public-ip]
  - {id: "4.10", title: App Engine serves only HTTPS}
  - id: "4.11"
    title: Capable machines use Confidential Computing
    rules: [gcp-compute-confidential-vm]
  - {id: "4.12", title: Machines have current operating system patches, checkable: false}
  - id: "5.1"
    title: Buckets are not public
    rules: [gcp-bucket-no-public-access, gcp-bucket-no-public-objects, gcp-iam-no-public-write]
  - id: "5.2"
    title: Buckets use uniform access
    rules: [gcp-bucket-uniform-access]
  - id: "6.1.1"
    title: MySQL administrators need a password
    rules: [gcp-sql-user-password-required]
  - id: "6.1.2"
    title: MySQL skip_show_database is on
    rules: [gcp-sql-mysql-hardening-flags]
  - id: "6.1.3"
    title: MySQL local_infile is off
    rules: [gcp-sql-mysql-hardening-flags]
  - id: "6.2.1"
    title: PostgreSQL error verbosity is default or stricter
    rules: [gcp-sql-postgres-log-level-flags]
  - id: "6.2.2"
    title: PostgreSQL logs connections
    rules: [gcp-sql-postgres-audit-flags]
  - id: "6.2.3"
    title: PostgreSQL logs disconnections
    rules: [gcp-sql-postgres-audit-flags]
  - id: "6.2.4"
    title: PostgreSQL logs suitable statements
    rules: [gcp-sql-postgres-audit-flags]
  - id: "6.2.5"
    title: PostgreSQL message level is warning or higher
    rules: [gcp-sql-postgres-log-level-flags]
  - id: "6.2.6"
    title: PostgreSQL failed-statement level is error or stricter
    rules: [gcp-sql-postgres-log-level-flags]
  - id: "6.2.7"
    title: PostgreSQL duration-based statement logging is off
    rules: [gcp-sql-postgres-log-level-flags]
  - id: "6.2.8"
    title: PostgreSQL has pgAudit on
    rules: [gcp-sql-postgres-audit-flags]
  - id: "6.3.1"
    title: SQL Server external scripts are off
    rules: [gcp-sql-sqlserver-no-risky-flags]
  - id: "6.3.2"
    title: SQL Server ownership chaining is off
    rules: [gcp-sql-sqlserver-no-risky-flags]
  - id: "6.3.3"
    title: SQL Server does not cap user connections
    rules: [gcp-sql-sqlserver-hardening-flags]
  - id: "6.3.4"
    title: SQL Server sets no user options
    rules: [gcp-sql-sqlserver-hardening-flags]
  - id: "6.3.5"
    title: SQL Server remote access is off
    rules: [gcp-sql-sqlserver-hardening-flags]
  - id: "6.3.6"
    title: SQL Server trace flag 3625 is on
    rules: [gcp-sql-sqlserver-hardening-flags]
  - id: "6.3.7"
    title: SQL Server contained authentication is off
    rules: [gcp-sql-sqlserver-no-risky-flags]
  - id: "6.4"
    title: Cloud SQL requires TLS
    rules: [gcp-sql-require-tls]
  - id: "6.5"
    title: Cloud SQL does not admit every address
    rules: [gcp-sql-no-open-authorized-network]
  - id: "6.6"
    title: Cloud SQL uses IAM authentication
    rules: [gcp-sql-iam-authentication]
  - id: "6.7"
    title: Cloud SQL has no public address
    rules: [gcp-sql-no-public-ip]
  - id: "6.8"
    title: Cloud SQL takes automatic backups
    rules: [gcp-sql-backups-enabled]
  - id: "6.9"
    title: Cloud SQL is protected from deletion
    rules: [gcp-sql-deletion-protection]
  - id: "7.1"
    title: BigQuery datasets are not public
    rules: [gcp-bigquery-no-public-access]
  - id: "7.2"
    title: "BigQuery tables use the customer's keys"
    rules: [gcp-bigquery-customer-key]
  - id: "7.3"
    title: "BigQuery datasets default to the customer's key"
    rules: [gcp-bigquery-customer-key]
  - {id: "7.4", title: BigQuery data is classified, checkable: false}
  - {id: "8.1", title: "Dataproc clusters use the customer's keys"}
