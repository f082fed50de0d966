id: cis-azure-6.0
title: CIS Microsoft Azure Foundations Benchmark v6.0.0
version: "6.0.0"
source: https://www.cisecurity.org/benchmark/azure
note: >-
  The control ids follow Prowler's copy of the benchmark. Where one rule serves several controls,
  all of its resources count toward each of them.
controls:
  - {id: "2.1.1", title: Databricks runs in your own virtual network}
  - {id: "2.1.2", title: Databricks subnets have security groups}
  - {id: "2.1.3", title: Databricks workers encrypt traffic between them, checkable: false}
  - {id: "2.1.4", title: Databricks identities come from Entra ID, checkable: false}
  - {id: "2.1.5", title: Databricks uses Unity Catalog, checkable: false}
  - {id: "2.1.6", title: Databricks personal tokens are limited and expire, checkable: false}
  - {id: "2.1.7", title: Databricks sends diagnostic logs}
  - {id: "2.1.8", title: Databricks data uses customer-managed keys}
  - {id: "2.1.9", title: Databricks nodes have no public addresses}
  - {id: "2.1.10", title: Databricks workspaces refuse public network access}
  - {id: "2.1.11", title: Databricks is reached through private endpoints}
  - {id: "2.1.12", title: Databricks groups get regular review, checkable: false}
  - {id: "3.1.1", title: Privileged machines admit only MFA identities, checkable: false}
  - {id: "5.1.1", title: Entra security defaults are on, checkable: false}
  - {id: "5.1.2", title: Joining a device needs MFA, checkable: false}
  - {id: "5.1.3", title: Every user has MFA, checkable: false}
  - {id: "5.1.4", title: Devices do not remember MFA, checkable: false}
  - {id: "5.3.1", title: Administrators use other accounts for daily work, checkable: false}
  - {id: "5.3.2", title: Guests get regular review, checkable: false}
  - id: "5.3.3"
    title: User Access Administrator is tightly held
    rules: [azure-role-assignment-no-subscription-admin]
  - {id: "5.3.4", title: Privileged assignments get regular review, checkable: false}
  - {id: "5.3.5", title: Disabled accounts hold no rights, checkable: false}
  - {id: "5.3.6", title: Tenant Creator assignments get regular review, checkable: false}
  - {id: "5.3.7", title: Ordinary assignments get regular review, checkable: false}
  - id: "5.4"
    title: No custom role amounts to subscription owner
    rules: [azure-role-definition-no-wildcard]
  - {id: "5.5", title: A custom role manages resource locks, checkable: false}
  - {id: "5.6", title: Subscriptions cannot move between tenants, checkable: false}
  - {id: "5.7", title: Each subscription has two or three owners, checkable: false}
  - {id: "6.1.1.1", title: Subscription activity logs are exported, checkable: false}
  - {id: "6.1.1.2", title: Activity log export has the needed categories}
  - {id: "6.1.1.3", title: Activity log storage uses a customer-managed key}
  - id: "6.1.1.4"
    title: Key vaults send audit logs
    rules: [azure-keyvault-audit-logging]
  - {id: "6.1.1.5", title: Security group flow logs reach Log Analytics}
  - {id: "6.1.1.6", title: Virtual network flow logs reach Log Analytics}
  - {id: "6.1.1.7", title: Microsoft Graph activity logs are exported, checkable: false}
  - {id: "6.1.1.8", title: Entra activity logs are exported, checkable: false}
  - {id: "6.1.1.9", title: Intune logs reach Log Analytics, checkable: false}
  - {id: "6.1.2.1", title: Alert on new policy assignments, checkable: false}
  - {id: "6.1.2.2", title: Alert on deleted policy assignments, checkable: false}
  - {id: "6.1.2.3", title: Alert on security group changes, checkable: false}
  - {id: "6.1.2.4", title: Alert on deleted security groups, checkable: false}
  - {id: "6.1.2.5", title: Alert on security solution changes, checkable: false}
  - {id: "6.1.2.6", title: Alert on deleted security solutions, checkable: false}
  - {id: "6.1.2.7", title: Alert on SQL firewall rule changes, checkable: false}
  - {id: "6.1.2.8", title: Alert on deleted SQL firewall rules, checkable: false}
  - {id: "6.1.2.9", title: Alert on public address changes, checkable: false}
  - {id: "6.1.2.10", title: Alert on deleted public addresses, checkable: false}
  - {id: "6.1.2.11", title: Alert on service health events, checkable: false}
  - {id: "6.1.3.1", title: Application Insights is in use, checkable: false}
  - {id: "6.1.4", title: Resources that can send logs do}
  - {id: "6.1.5", title: Production avoids SKUs without an SLA, checkable: false}
  - {id: "6.2", title: Vital resources are locked, checkable: false}
  - id: "7.1"
    title: RDP is closed to the internet
    rules: [azure-nsg-no-open-admin-port]
    note: Open SSH fails it too.
  - id: "7.2"
    title: SSH is closed to the internet
    rules: [azure-nsg-no-open-admin-port]
    note: Open RDP fails it too.
  - {id: "7.3", title: UDP is closed to the internet}
  - {id: "7.4", title: Web ports are restricted from the internet}
  - {id: "7.5", title: Security group flow logs last 90 days}
  - {id: "7.6", title: Network Watcher runs in each used region, checkable: false}
  - {id: "7.7", title: Public addresses get regular review, checkable: false}
  - {id: "7.8", title: Virtual network flow logs last 90 days}
  - {id: "7.9", title: Point-to-site VPN signs in with Entra only}
  - id: "7.10"
    title: Application gateways have a web firewall
    rules: [azure-appgateway-waf-attached, azure-appgateway-waf-blocks]
  - {id: "7.11", title: Subnets have security groups}
  - id: "7.12"
    title: Application gateways need TLS 1.2 or later
    rules: [azure-appgateway-min-tls]
  - id: "7.13"
    title: Application gateways speak HTTP/2
    rules: [azure-appgateway-http2]
  - id: "7.14"
    title: Gateway firewalls inspect request bodies
    rules: [azure-appgateway-waf-inspects-body]
  - id: "7.15"
    title: Gateway firewalls block bad bots
    rules: [azure-appgateway-waf-bot-protection]
  - {id: "7.16", title: Platform services sit in a security perimeter, checkable: false}
  - id: "8.1.1.1"
    title: Defender posture management plan is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.2.1"
    title: Defender plan for APIs is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.3.1"
    title: Defender plan for servers is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - {id: "8.1.3.2", title: Machines get vulnerability assessment, checkable: false}
  - {id: "8.1.3.3", title: Defender endpoint protection is on}
  - {id: "8.1.3.4", title: Agentless machine scanning is on}
  - {id: "8.1.3.5", title: File integrity monitoring is on}
  - id: "8.1.4.1"
    title: Defender plan for containers is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.5.1"
    title: Defender plan for storage is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - {id: "8.1.5.2", title: Someone watches storage threat alerts, checkable: false}
  - id: "8.1.6.1"
    title: Defender plan for App Service is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.7.1"
    title: Defender plan for Cosmos DB is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.7.2"
    title: Defender plan for open-source databases is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.7.3"
    title: Defender plan for Azure SQL is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.7.4"
    title: Defender plan for SQL machines is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.8.1"
    title: Defender plan for Key Vault is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - id: "8.1.9.1"
    title: Defender plan for Resource Manager is on
    rules: [azure-defender-plan-enabled]
    note: Any declared plan counts here. A missing plan is not reported.
  - {id: "8.1.10", title: Defender checks machines for system updates, checkable: false}
  - {id: "8.1.11", title: Cloud security benchmark policies stay enabled, checkable: false}
  - id: "8.1.12"
    title: Subscription owners get security mail
    rules: [azure-defender-contact-notified]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - id: "8.1.13"
    title: A security contact address is given
    rules: [azure-defender-contact-notified]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - id: "8.1.14"
    title: Alerts are mailed by severity
    rules: [azure-defender-contact-notified]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - {id: "8.1.15", title: Attack paths are mailed by risk}
  - {id: "8.1.16", title: External attack surface is monitored, checkable: false}
  - {id: "8.2.1", title: Defender protects IoT hubs, checkable: false}
  - id: "8.3.1"
    title: Keys expire in RBAC vaults
    rules: [azure-keyvault-item-expires]
  - id: "8.3.2"
    title: Keys expire in access-policy vaults
    rules: [azure-keyvault-item-expires]
  - id: "8.3.3"
    title: Secrets expire in RBAC vaults
    rules: [azure-keyvault-item-expires]
  - id: "8.3.4"
    title: Secrets expire in access-policy vaults
    rules: [azure-keyvault-item-expires]
  - id: "8.3.5"
    title: Vaults are protected from purging
    rules: [azure-keyvault-purge-protection]
  - id: "8.3.6"
    title: Vaults authorize with RBAC
    rules: [azure-keyvault-rbac]
  - id: "8.3.7"
    title: Vaults refuse public network access
    rules: [azure-keyvault-no-public-network]
  - id: "8.3.8"
    title: Vaults are reached through private endpoints
    rules: [azure-privatelink-endpoint-required]
  - id: "8.3.9"
    title: Keys rotate automatically
    rules: [azure-keyvault-key-rotation]
  - {id: "8.3.10", title: Managed HSM is used where needed, checkable: false}
  - {id: "8.3.11", title: Certificates last a year at most}
  - {id: "8.4.1", title: A Bastion host is present, checkable: false}
  - {id: "8.5", title: Virtual networks have DDoS protection}
  - id: "9.1.1"
    title: Deleted file shares can be recovered
    rules: [azure-storage-share-soft-delete]
  - id: "9.1.2"
    title: File shares need SMB 3.1.1
    rules: [azure-storage-smb-hardened]
  - id: "9.1.3"
    title: SMB channels need AES-256-GCM
    rules: [azure-storage-smb-hardened]
  - id: "9.2.1"
    title: Deleted blobs can be recovered
    rules: [azure-storage-blob-soft-delete]
  - id: "9.2.2"
    title: Deleted containers can be recovered
    rules: [azure-storage-blob-soft-delete]
  - id: "9.2.3"
    title: Blobs keep versions
    rules: [azure-storage-blob-versioning]
  - {id: "9.3.1.1", title: Storage accounts remind about key rotation}
  - {id: "9.3.1.2", title: Storage keys are renewed regularly, checkable: false}
  - id: "9.3.1.3"
    title: Storage accounts refuse shared keys
    rules: [azure-storage-no-shared-key]
  - id: "9.3.2.1"
    title: Storage is reached through private endpoints
    rules: [azure-privatelink-endpoint-required]
  - id: "9.3.2.2"
    title: Storage accounts refuse public network access
    rules: [azure-storage-no-public-network]
  - id: "9.3.2.3"
    title: Storage firewalls deny by default
    rules: [azure-storage-network-default-deny]
  - id: "9.3.3.1"
    title: The portal reaches storage with Entra ID
    rules: [azure-storage-portal-uses-entra]
  - id: "9.3.4"
    title: Storage accounts need HTTPS
    rules: [azure-storage-https-only]
  - id: "9.3.5"
    title: Storage firewalls admit trusted Azure services
    rules: [azure-storage-trusted-services-bypass]
  - id: "9.3.6"
    title: Storage accounts need TLS 1.2
    rules: [azure-storage-min-tls]
  - id: "9.3.7"
    title: Storage does not replicate across tenants
    rules: [azure-storage-no-cross-tenant-replication]
  - id: "9.3.8"
    title: Storage accounts forbid anonymous blob access
    rules: [azure-storage-no-anonymous-access]
  - {id: "9.3.9", title: Storage accounts have delete locks, checkable: false}
  - {id: "9.3.10", title: Read-only locks are considered for storage, checkable: false}
  - id: "9.3.11"
    title: Vital storage accounts are geo-redundant
    rules: [azure-storage-geo-redundant]
