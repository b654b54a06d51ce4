# The base with an Ingress. For the whole cluster with one, name ../cluster instead.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: howdah
resources:
  - ../base
  - ingress.yaml
