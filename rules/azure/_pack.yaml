description: Microsoft Azure, through the azure and azure-native providers.
subfolders: true
strictTypes: true
types:
  # The providers name their fields differently, so most rules have a validation for each.
  Classic: ["azure:*"]
  Native: ["azure-native:*"]

  # Where an alias has two azure-native modules, the second is that of azure-native 2.
  AksCluster:
    - azure:containerservice/kubernetesCluster:KubernetesCluster
    - azure-native:containerservice:ManagedCluster
  AksNodePool:
    - azure:containerservice/kubernetesClusterNodePool:KubernetesClusterNodePool
    - azure-native:containerservice:AgentPool
  ApplicationGateway:
    - azure:network/applicationGateway:ApplicationGateway
    - azure-native:network:ApplicationGateway
  Container:
    - azure:storage/container:Container
    - azure-native:storage:BlobContainer
  ContainerApp:
    - azure:containerapp/app:App
    - azure-native:app:ContainerApp
  ContainerAppJob:
    - azure:containerapp/job:Job
    - azure-native:app:Job
  ContainerRegistry:
    - azure:containerservice/registry:Registry
    - azure-native:containerregistry:Registry
  CosmosAccount:
    - azure:cosmosdb/account:Account
    - azure-native:cosmosdb:DatabaseAccount
    - azure-native:documentdb:DatabaseAccount
  DatabaseFirewallRule:
    - azure:mssql/firewallRule:FirewallRule
    - azure:postgresql/flexibleServerFirewallRule:FlexibleServerFirewallRule
    - azure:mysql/flexibleServerFirewallRule:FlexibleServerFirewallRule
    - azure:synapse/firewallRule:FirewallRule
    - azure:mongocluster/firewallRule:FirewallRule
    - azure-native:sql:FirewallRule
    - azure-native:dbforpostgresql:FirewallRule
    - azure-native:dbformysql:FirewallRule
    - azure-native:synapse:IpFirewallRule
  KeyVault:
    - azure:keyvault/keyVault:KeyVault
    - azure-native:keyvault:Vault
  KeyVaultKey:
    - azure:keyvault/key:Key
    - azure-native:keyvault:Key
  KeyVaultSecret:
    - azure:keyvault/secret:Secret
    - azure-native:keyvault:Secret
  ManagementGroup:
    - azure:management/group:Group
    - azure-native:management:ManagementGroup
  MessagingNamespace:
    - azure:servicebus/namespace:Namespace
    - azure:eventhub/eventHubNamespace:EventHubNamespace
    - azure-native:servicebus:Namespace
    - azure-native:eventhub:Namespace
  MySqlConfiguration:
    - azure:mysql/flexibleServerConfiguration:FlexibleServerConfiguration
    - azure-native:dbformysql:Configuration
  NativeDiagnosticSetting:
    - azure-native:monitor:DiagnosticSetting
    - azure-native:insights:DiagnosticSetting
  Nsg:
    - azure:network/networkSecurityGroup:NetworkSecurityGroup
    - azure-native:network:NetworkSecurityGroup
  NsgRule:
    - azure:network/networkSecurityRule:NetworkSecurityRule
    - azure-native:network:SecurityRule
  PostgresConfiguration:
    - azure:postgresql/flexibleServerConfiguration:FlexibleServerConfiguration
    - azure-native:dbforpostgresql:Configuration
  Redis:
    - azure:redis/cache:Cache
    - azure-native:redis:Redis
    - azure-native:cache:Redis
  RedisFirewallRule:
    - azure:redis/firewallRule:FirewallRule
    - azure-native:redis:FirewallRule
    - azure-native:redis:RedisFirewallRule
    - azure-native:cache:FirewallRule
  ResourceGroup:
    - azure:core/resourceGroup:ResourceGroup
    - azure-native:resources:ResourceGroup
  RoleAssignment:
    - azure:authorization/assignment:Assignment
    - azure:role/assignment:Assignment
    - azure-native:authorization:RoleAssignment
  RoleDefinition:
    - azure:authorization/roleDefinition:RoleDefinition
    - azure:role/definition:Definition
    - azure-native:authorization:RoleDefinition
  SqlManagedInstance:
    - azure:mssql/managedInstance:ManagedInstance
    - azure-native:sql:ManagedInstance
  SqlServer:
    - azure:mssql/server:Server
    - azure-native:sql:Server
  StorageAccount:
    - azure:storage/account:Account
    - azure-native:storage:StorageAccount
  WafPolicy:
    - azure:waf/policy:Policy
    - azure-native:network:WebApplicationFirewallPolicy
  # Web apps, function apps and their slots. In azure-native, a function app is a WebApp.
  WebApp:
    - azure:appservice/linuxWebApp:LinuxWebApp
    - azure:appservice/linuxWebAppSlot:LinuxWebAppSlot
    - azure:appservice/linuxFunctionApp:LinuxFunctionApp
    - azure:appservice/linuxFunctionAppSlot:LinuxFunctionAppSlot
    - azure:appservice/windowsWebApp:WindowsWebApp
    - azure:appservice/windowsWebAppSlot:WindowsWebAppSlot
    - azure:appservice/windowsFunctionApp:WindowsFunctionApp
    - azure:appservice/windowsFunctionAppSlot:WindowsFunctionAppSlot
    - azure:appservice/appFlexConsumption:AppFlexConsumption
    - azure:appservice/appService:AppService
    - azure:appservice/slot:Slot
    - azure:appservice/functionApp:FunctionApp
    - azure:appservice/functionAppSlot:FunctionAppSlot
    - azure-native:web:WebApp
    - azure-native:web:WebAppSlot
subjects:
  classic: {Classic: [self]}
  native: {Native: [self]}
  securityRule:
    Nsg: [{path: "securityRules[*]", name: entry}]
    NsgRule: [{path: self, name: rule}]
  # The firewall settings inside a gateway, which a WafPolicy supersedes.
  gatewayFirewall:
    azure:network/applicationGateway:ApplicationGateway: [wafConfiguration]
    azure-native:network:ApplicationGateway: [webApplicationFirewallConfiguration]
  # Holds startIpAddress and endIpAddress.
  databaseAddressRange:
    DatabaseFirewallRule: [self]
    azure-native:mongocluster:FirewallRule: [properties]
variables:
  - name: isNative
    expression: resource.type.startsWith('azure-native')
  - name: nativeEndpointOff
    expression: >-
      self.?publicNetworkAccess.orValue('').lowerAscii() in ['disabled', 'securedbyperimeter']
  - name: nativeVaultEndpointOff
    expression: >-
      self.?properties.publicNetworkAccess.orValue('').lowerAscii()
      in ['disabled', 'securedbyperimeter']
  # Of a MySQL or PostgreSQL configuration.
  - name: settingName
    expression: >-
      (variables.isNative ? self.?configurationName : self.?name).orValue('').lowerAscii()

  # Of a storage account.
  - name: accountKind
    expression: self.?accountKind.or(self.?kind).orValue('').lowerAscii()
  - name: accountName
    expression: self.?accountName.or(self.?name)

  # Of a securityRule.
  - name: sources
    expression: "[?item.?sourceAddressPrefix] + item.?sourceAddressPrefixes.orValue([])"
  - name: allowsInternet
    expression: >-
      item.?direction.orValue('').lowerAscii() == 'inbound' &&
      item.?access.orValue('').lowerAscii() == 'allow' &&
      item.?protocol.orValue('').lowerAscii() in ['tcp', '*'] &&
      cel.bind(sources, [?item.?sourceAddressPrefix] + item.?sourceAddressPrefixes.orValue([]),
      sources.exists(tag, tag.lowerAscii() in ['*', 'internet', 'any']) || coversInternet(sources))
  - name: destinations
    expression: >-
      ([?item.?destinationAddressPrefix] + item.?destinationAddressPrefixes.orValue([]))
      .filter(each, each != '')
  - name: portSpans
    expression: "[?item.?destinationPortRange] + item.?destinationPortRanges.orValue([])"
  # An entry that is not known to be a deny excuses nothing. A separate NsgRule is judged alone, so
  # that the policy pack can stop it before it is created.
  - name: denyRules
    expression: >-
      self.?securityRules.orValue([])
      .filter(rule, isKnown(rule.?access) && rule.?access.orValue('').lowerAscii() == 'deny')
  # For each deny in the same group: its ports, and whether it comes first and stops all that this
  # rule lets in from the internet.
  - name: denies
    expression: >-
      variables.denyRules.map(deny, {
        'portSpans': [?deny.?destinationPortRange] + deny.?destinationPortRanges.orValue([]),
        'overrules':
          deny.?priority.orValue(4096) < item.?priority.orValue(100) &&
          deny.?direction.orValue('').lowerAscii() == 'inbound' &&
          deny.?protocol.orValue('').lowerAscii() in ['tcp', '*'] &&
          !isSet(deny.?sourcePortRanges) &&
          deny.?sourcePortRange.orValue('') in ['', '*', '0-65535'] &&
          cel.bind(from, [?deny.?sourceAddressPrefix] + deny.?sourceAddressPrefixes.orValue([]),
            from.exists(tag, tag.lowerAscii() in ['*', 'internet', 'any']) ||
            coversInternet(from.filter(range, !range.contains(':'))) &&
            !coversInternet(variables.sources.filter(range, range.contains(':'))) ||
            sets.contains(from, variables.sources)) &&
          !isSet(deny.?destinationApplicationSecurityGroupIds) &&
          !isSet(deny.?destinationApplicationSecurityGroups) &&
          cel.bind(to, [?deny.?destinationAddressPrefix].filter(each, each != '') +
            deny.?destinationAddressPrefixes.orValue([]),
            size(to) == 0 || to.exists(each, each.lowerAscii() in ['*', 'any', '0.0.0.0/0']) ||
            size(variables.destinations) > 0 && sets.contains(to, variables.destinations))})
