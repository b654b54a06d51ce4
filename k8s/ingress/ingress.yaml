# For the cluster's default Ingress controller. Howdah needs no limit on a body, no buffering of
# answers, and timeouts above the two minutes that a call may wait. Each controller ignores the
# others' annotations. Traefik takes none: set respondingTimeouts.readTimeout=0 on its entry point,
# or it cuts an upload off after a minute. Metrics and health stay inside.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: howdah
  annotations:
    # F5's NGINX Ingress Controller
    nginx.org/client-max-body-size: "0"
    nginx.org/proxy-buffering: "false"
    nginx.org/proxy-read-timeout: 180s
    nginx.org/proxy-send-timeout: 180s
    # HAProxy's Kubernetes Ingress Controller
    haproxy.org/timeout-server: 180s
spec:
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
