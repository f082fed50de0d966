from plangate.crossguard import serve

serve("plangate-baseline")
