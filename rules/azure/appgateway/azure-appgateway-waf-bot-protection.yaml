id: azure-appgateway-waf-bot-protection
title: Web application firewall policy must block known bad bots
description: The bot manager rules turn away scanners and scrapers that Microsoft knows by address.
fix: Add the managed rule set Microsoft_BotManagerRuleSet, and leave its group KnownBadBots enabled.
severity: low
enforcement: disabled
source: https://learn.microsoft.com/azure/web-application-firewall/ag/bot-protection
controls: [SC-5, SI-4]
match:
  types: [WafPolicy]
validations:
  - name: rule-set
    expression: >-
      self.?managedRules.managedRuleSets.orValue([]).exists(set,
      set.?type.or(set.?ruleSetType).orValue('').lowerAscii() == 'microsoft_botmanagerruleset')
    message: The policy lacks the rule set Microsoft_BotManagerRuleSet
  # An override with no rules disables its whole group, and a listed rule is off by default.
  - name: override
    forEach: managedRules.managedRuleSets[*]
    expression: >-
      item.?type.or(item.?ruleSetType).orValue('').lowerAscii() != 'microsoft_botmanagerruleset' ||
      item.?ruleGroupOverrides.orValue([]).all(group,
      group.?ruleGroupName.orValue('').lowerAscii() != 'knownbadbots' ||
      isSet(group.?rules) && group.rules.all(rule,
      rule.?enabled.orValue(false) || rule.?state.orValue('').lowerAscii() == 'enabled'))
    message: An override switches off rules of the group KnownBadBots
tests:
  - name: the rule set
    inputs: {managedRules: {managedRuleSets: [{type: Microsoft_BotManagerRuleSet}]}}
    expect: pass
  - name: OWASP alone
    inputs: {managedRules: {managedRuleSets: [{type: OWASP}]}}
    expect: violation
  - name: a rule is listed without enabled
    inputs:
      managedRules:
        managedRuleSets:
          - type: Microsoft_BotManagerRuleSet
            ruleGroupOverrides: [{ruleGroupName: KnownBadBots, rules: [{id: "100100"}]}]
    expect: violation
  - name: a rule is kept on (azure-native)
    type: azure-native:network:WebApplicationFirewallPolicy
    inputs:
      managedRules:
        managedRuleSets:
          - ruleSetType: Microsoft_BotManagerRuleSet
            ruleGroupOverrides: [{ruleGroupName: KnownBadBots, rules: [{state: Enabled}]}]
    expect: pass
  - name: the whole group is off (azure-native)
    type: azure-native:network:WebApplicationFirewallPolicy
    inputs:
      managedRules:
        managedRuleSets:
          - ruleSetType: Microsoft_BotManagerRuleSet
            ruleGroupOverrides: [{ruleGroupName: KnownBadBots}]
    expect: violation
