id: aws-env-no-plain-credentials
title: Environment variable must not hold a credential
description: >-
  AWS shows plain variables to whoever may describe the resource. A Pulumi secret hides them only in
  the state.
fix: >-
  Keep the credential in Secrets Manager or Parameter Store and pass its ARN. For AWS itself, use
  the workload's role.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/AmazonECS/latest/developerguide/specifying-sensitive-data.html
controls: [IA-5, SC-28]
hideValues: true
params:
  always: [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, ECS_ENGINE_AUTH_DATA]
  names: [PASSWORD, PASSWD, SECRET, TOKEN, API_KEY, PRIVATE_KEY, SECRET_KEY, SECRET_ACCESS_KEY]
variables:
  # A variable is an entry of a map, or an object in a list.
  - name: name
    expression: "type(key) == string ? key : item.anyCase('name').orValue('')"
  - name: value
    expression: "type(key) == string ? item : item.anyCase('value').orValue('')"
  - name: isPlain
    expression: type(key) == string || item.?type.orValue('') in ['', 'PLAINTEXT']
  - name: hasCredentialName
    expression: >-
      params.names.exists(word,
        ('_' + variables.name).upperAscii().endsWith('_' + word.upperAscii()))
  - name: isReferenceOrSwitch
    expression: variables.value.matches(r'^(arn:|/|\{\{|\$|(?i:true|false)$)')
  - name: isCredential
    expression: >-
      variables.name in params.always ||
      variables.hasCredentialName && !variables.isReferenceOrSwitch ||
      isKnown(variables.value) && string(variables.value).matches(r'\b(AKIA|ASIA)[A-Z0-9]{16}\b')
validations:
  - name: variable
    subject: environmentVariable
    expression: "!variables.isCredential || !isSet(variables.value) || !variables.isPlain"
    messageExpression: variables.name + ' holds a credential in plain text'
tests:
  - name: references, switches and ordinary values
    inputs:
      environment:
        variables:
          DB_SECRET: "arn:aws:secretsmanager:eu-west-1:111122223333:secret:db"
          USE_TOKEN: "true"
          QUEUE: !unknown later
    expect: pass
  - name: a password, though secret
    inputs: {environment: {variables: {db_password: !secret example}}}
    expect: violation
    path: environment.variables.db_password
  - name: an access key under any name
    inputs: {environment: {variables: {ID: AKIAIOSFODNN7EXAMPLE}}}
    expect: violation
  - name: an access key of this stack
    inputs: {environment: {variables: {AWS_SECRET_ACCESS_KEY: !unknown later}}}
    expect: violation
  - name: a token that is not known yet
    inputs: {environment: {variables: {TOKEN: !unknown later}}}
    expect: unknown
  - name: in a container
    type: TaskDefinition
    inputs: {containerDefinitions: '[{"Environment": [{"Name": "API_KEY", "Value": "example"}]}]'}
    expect: violation
    message: API_KEY holds
  - name: from Parameter Store
    type: BuildProject
    inputs:
      environment: {environmentVariables: [{name: TOKEN, value: token, type: PARAMETER_STORE}]}
    expect: pass
  - name: in a build
    type: BuildProject
    inputs: {environment: {environmentVariables: [{name: TOKEN, value: example}]}}
    expect: violation
