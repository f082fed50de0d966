# By stack, the EC2 instance types that it may use, as globs. Other stacks use `default`.
prod: [m7g.*, c7g.*, r7g.*]
default: [t4g.micro, t4g.small, t4g.medium]
