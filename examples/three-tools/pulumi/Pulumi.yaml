name: three-tools
runtime: python
