package main

deny contains resource.urn if {
	some resource in input.deployment.resources
	resource.type == "scaleway:kubernetes/acl:Acl"
	some rule in resource.inputs.aclRules
	endswith(rule.ip, "/0")
}

deny contains resource.urn if {
	some resource in input.deployment.resources
	resource.type == "cpln:index/identity:Identity"
	object.get(resource.inputs, "gvc", "") == ""
}
