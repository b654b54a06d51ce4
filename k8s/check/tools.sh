# shellcheck shell=bash disable=SC2154 # Part of bin/check-deployment, which sets work and cache.

install_tools() {
  local packages=(bubblewrap buildah curl etcd-server iproute2 jq mmdebstrap openssl postgresql)
  # conda-forge has Kubernetes for x86-64 alone.
  emulator=()
  if [[ $(uname -m) != x86_64 ]]; then
    packages+=(qemu-user-static libc6-amd64-cross)
    emulator=(qemu-x86_64-static -L /usr/x86_64-linux-gnu)
  fi
  if ! dpkg-query --show --showformat='${db:Status-Status}\n' "${packages[@]}" 2>&1 | awk '$0 != "installed" {exit 1}'; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}" >/dev/null
  fi
  if [[ ! -x $cache/kubernetes/bin/docker-compose ]]; then
    command -v micromamba >/dev/null || fail "it needs micromamba, to install Kubernetes from conda-forge"
    rm -rf "$cache/kubernetes"
    CONDA_OVERRIDE_GLIBC=2.36 micromamba create -y -q -p "$cache/kubernetes" -c conda-forge --platform linux-64 \
      kubernetes-server=1.34.3 kubernetes-client=1.34.3 docker-compose
  fi
  bin/sandbox --help >/dev/null # Fetches Hadoop's jars.
}

kubectl() {
  "${emulator[@]}" "$cache/kubernetes/bin/kubectl" --kubeconfig=/dev/null --cache-dir="$work/kubectl" \
    --server="https://127.0.0.1:$api_port" --certificate-authority="$work/certificates/apiserver.crt" --token="$token" "$@"
}
