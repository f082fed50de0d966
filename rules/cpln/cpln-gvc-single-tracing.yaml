id: cpln-gvc-single-tracing
title: GVC must have at most one tracing provider
description: A GVC sends its traces to one provider, so only one tracing block may be set.
fix: Keep one of lightstepTracing, otelTracing and controlplaneTracing.
severity: low
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/gvc.md
match:
  types: [Gvc]
validations:
  - name: one
    expression: >-
      !(has(self.lightstepTracing) && (has(self.otelTracing) || has(self.controlplaneTracing)) ||
      has(self.otelTracing) && has(self.controlplaneTracing))
    message: Only one of lightstepTracing, otelTracing and controlplaneTracing may be set
tests:
  - {name: one, inputs: {otelTracing: {endpoint: "otel:4317", sampling: 10}}, expect: pass}
  - name: two
    inputs: {otelTracing: !unknown later, controlplaneTracing: {sampling: 10}}
    expect: violation
    path: controlplaneTracing
