from plangate.crossguard import serve

serve("plangate-strict")
