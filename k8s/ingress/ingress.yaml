# An example for an NGINX controller. With another, set the same: no limit on a body, no buffering
# either way, and timeouts above the 60 s that a call may wait. Metrics and health stay inside.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: howdah
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: "0"
    nginx.ingress.kubernetes.io/proxy-request-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "180"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "180"
spec:
  ingressClassName: nginx
  tls:
    - hosts: [howdah.example]
      secretName: howdah-tls
  rules:
    - host: howdah.example
      http:
        paths:
          - path: /
            pathType: Exact
            backend: &howdah
              service:
                name: howdah
                port: {name: http}
          - {path: /v1, pathType: Prefix, backend: *howdah}
          - {path: /q/swagger-ui, pathType: Prefix, backend: *howdah}
          - {path: /q/openapi, pathType: Prefix, backend: *howdah}
