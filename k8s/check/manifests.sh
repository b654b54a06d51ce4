# shellcheck shell=bash disable=SC2154 # Part of bin/check-deployment, which sets work and cache.

start_api_server() {
  local port=$((20000 + RANDOM % 10000))
  api_port=$((port + 2))
  token=$(openssl rand -hex 24)
  echo "$token,checker,checker,system:masters" >"$work/tokens"
  openssl genrsa -out "$work/accounts.key" 2048 2>/dev/null
  ETCD_UNSUPPORTED_ARCH=$(dpkg --print-architecture) etcd --data-dir "$work/etcd" \
    --listen-client-urls "http://127.0.0.1:$port" --advertise-client-urls "http://127.0.0.1:$port" \
    --listen-peer-urls "http://127.0.0.1:$((port + 1))" &>"$work/etcd.log" &
  background+=($!)
  "${emulator[@]}" "$cache/kubernetes/bin/kube-apiserver" --etcd-servers="http://127.0.0.1:$port" \
    --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port="$api_port" --endpoint-reconciler-type=none \
    --anonymous-auth=false --authorization-mode=RBAC --token-auth-file="$work/tokens" --cert-dir="$work/certificates" \
    --service-account-issuer=https://localhost --service-account-key-file="$work/accounts.key" \
    --service-account-signing-key-file="$work/accounts.key" &>"$work/api-server.log" &
  background+=($!)
  local limit=$((SECONDS + 300))
  until curl -sf -o /dev/null --cacert "$work/certificates/apiserver.crt" -H "Authorization: Bearer $token" "https://127.0.0.1:$api_port/readyz"; do
    if ((SECONDS > limit)) || ! kill -0 "${background[@]}"; then
      fail "the API server did not start"
    fi
    sleep 1
  done
}

# Without the last flag, a workload whose pods break the restricted level is accepted.
accept() {
  kubectl apply --dry-run=server --validate=strict --warnings-as-errors "$@"
}

check_manifests() {
  echo "Checking the manifests against an API server"
  start_api_server
  kubectl apply -f k8s/base/namespace.yaml
  local file overlay faults
  for file in k8s/*/kustomization.yaml; do
    overlay=$(basename "$(dirname "$file")")
    accept -k "k8s/$overlay" -o json >"$work/$overlay.json"
    faults=$(jq -r -f k8s/check/references.jq "$work/$overlay.json")
    [[ -z $faults ]] || fail "k8s/$overlay: $faults"
    echo "k8s/$overlay: $(jq '.items | length' "$work/$overlay.json") objects accepted"
  done
  check_the_checks
  kill -KILL "${background[@]}"
  wait 2>/dev/null
  background=()
  rm "$work/etcd.log" "$work/api-server.log"
}

# Plants a fault of each kind, so that a check that has gone blind is noticed.
check_the_checks() {
  local fault deployment='.items[] | select(.kind == "Deployment")'
  jq "$deployment | .spec.template.spec.containers[0].securityContext.allowPrivilegeEscalation = true" "$work/base.json" >"$work/planted"
  [[ $(accept -f "$work/planted" 2>&1) == *PodSecurity* ]] || fail "a pod that is not restricted was accepted"
  for fault in \
    "($deployment).spec.template.spec.volumes[0].configMap.name = \"gone\"" \
    "($deployment).spec.template.spec.containers[0].env[0].valueFrom.secretKeyRef.key = \"gone\"" \
    "($deployment).spec.template.spec.containers[0].ports[0].name = \"misspelt\"" \
    '(.items[] | select(.kind == "Service")).spec.selector.x = "y"' \
    '(.items[] | select(.kind == "NetworkPolicy")).spec.ingress[0].from[0].podSelector.matchLabels.x = "y"' \
    'del(.items[] | select(.kind == "NetworkPolicy"))'; do
    [[ -n $(jq "$fault" "$work/cluster.json" | jq -r -f k8s/check/references.jq) ]] || fail "this went unnoticed: $fault"
  done
}

check_compose() {
  local compose=("${emulator[@]}" "$cache/kubernetes/bin/docker-compose" -f docker/compose.yaml config --format json)
  ! env -u HOWDAH_KEYS -u POSTGRES_PASSWORD "${compose[@]}" &>/dev/null || fail "the Compose file has a default secret"
  HOWDAH_KEYS=x POSTGRES_PASSWORD=x "${compose[@]}" |
    jq -e '[.services | to_entries[] | select(.value.ports) | .key] == ["howdah"]' >/dev/null ||
    fail "the Compose file must be valid, and publish Howdah's port alone"
  echo "docker/compose.yaml is valid"
}
