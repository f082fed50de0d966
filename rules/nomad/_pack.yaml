description: Nomad's ACL auth methods, binding rules, policies, roles and tokens.
strictTypes: true
types:
  AuthMethod: ["nomad:index/aclAuthMethod:AclAuthMethod"]
  BindingRule: ["nomad:index/aclBindingRule:AclBindingRule"]
  Policy: ["nomad:index/aclPolicy:AclPolicy"]
  Role: ["nomad:index/aclRole:AclRole"]
  Token: ["nomad:index/aclToken:AclToken"]
variables:
  - name: cleartext
    expression: >-
      item.lowerAscii().startsWith('http://') &&
      !item.matches(r'(?i)^http://([^/?#]*@)?(localhost|127\.0\.0\.1|\[::1\])(:[0-9]*)?([/?#]|$)')
  - name: ttlWellFormed
    # Unlike isDuration, this takes no sign and no bare 0, and has no upper limit.
    expression: >-
      self.?maxTokenTtl.orValue('').matches(r'^(([0-9]+\.?[0-9]*|\.[0-9]+)([nuµμm]?s|m|h))+$')
  - name: blocks
    # Text that does not parse is nomad-policy-rules-valid's to report.
    expression: >-
      has(self.rulesHcl) && hclError(self.rulesHcl) == ''
      ? hclBlocks(self.rulesHcl, ['namespace', 'host_volume', 'node_pool']) : []
