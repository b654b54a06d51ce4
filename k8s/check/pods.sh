#!/usr/bin/env bash
# Runs every pod of the rendered k8s/cluster, with its own command, variables, user, mounts and
# read-only root, each on a host of its own. Then it runs jobs through them.
# bin/check-deployment calls this inside new network, mount and process namespaces, which end with it.
set -euo pipefail
work=$1
rendered=$work/cluster.json
key=$(openssl rand -hex 24)
secrets=$(jq -n --arg key "$key" --arg password "$(openssl rand -hex 24)" '{keys: "checker:\($key)", "database-password": $password}')
mapfile -t pods < <(jq -c '.items[] | select(.spec.replicas) | range(.spec.replicas) as $n
  | .spec.template.spec + {set: .metadata.name, name: "\(.metadata.name)-\($n)"}' "$rendered")

# The names that a cluster's DNS would answer: each pod's own, and its Service's.
make_network() {
  mount -t tmpfs tmpfs /run
  ip link set lo up
  ip link add pods up type bridge
  ip address add 10.99.0.1/24 dev pods
  echo "127.0.0.1 localhost" >"$work/hosts"
  local i name service
  for i in "${!pods[@]}"; do
    read -r name service < <(jq -r '"\(.name) \(.set)"' <<<"${pods[i]}")
    ip netns add "$name"
    ip link add "pod$i" master pods up type veth peer name eth0 netns "$name"
    ip -n "$name" address add "10.99.0.$((10 + i))/24" dev eth0
    ip -n "$name" link set eth0 up
    ip -n "$name" link set lo up
    echo "10.99.0.$((10 + i)) $name.$service.howdah.svc.cluster.local $name.$service.howdah.svc $name $service" >>"$work/hosts"
  done
  mount --bind "$work/hosts" /etc/hosts
}

# Hadoop's jars in the distribution's folders, where MapReduce's are not on the default class path.
make_stand_ins() {
  local build=sandbox/target/hadoop-3.5.0 share=$work/opt/hadoop/share
  mkdir -p "$work/opt/hadoop/bin" "$share"/{web,hadoop/common,hadoop/mapreduce}
  cp "$build"/lib/*.jar "$share/hadoop/common"
  mv "$share"/hadoop/common/hadoop-mapreduce-* "$share/hadoop/mapreduce"
  cp -r "$build/classes/webapps" "$share/web"
  for name in hdfs yarn postgres; do cp k8s/check/stand-in "$work/opt/hadoop/bin/$name"; done
  printf '%s\n' hadoop:x:1001:1001::/opt/hadoop:/bin/bash postgres:x:999:999::/tmp:/bin/bash >"$work/passwd"
  printf '%s\n' hadoop:x:1001: postgres:x:999: >"$work/group"
}

# A pod's variables, as NAME=value.
variables() {
  jq -r --slurpfile all "$rendered" --argjson secrets "$secrets" '. as $pod | .containers[0]
    | ([.envFrom[]?.configMapRef.name as $map | $all[0].items[] | select(.metadata.name == $map) | .data] | add // {}) as $start
    | reduce .env[] as $variable ($start; . as $known | .[$variable.name] = ($variable
        | if .valueFrom.secretKeyRef then $secrets[.valueFrom.secretKeyRef.key]
          elif .valueFrom.fieldRef then {"metadata.name": $pod.name, "metadata.namespace": "howdah"}[.valueFrom.fieldRef.fieldPath]
          else .value | gsub("\\$\\((?<name>\\w+)\\)"; $known[.name]) end))
    | to_entries[] | "\(.key)=\(.value)"' <<<"$1"
}

start_pod() {
  local pod=$1 name user volume path map file folder entry root=() command=() environment=()
  read -r name user < <(jq -r '"\(.name) \(.securityContext.runAsUser)"' <<<"$pod")
  mapfile -d '' -t command < <(jq -j '.containers[0].command[]? + "\u0000"' <<<"$pod")
  if [[ $(jq -r '.containers[0].image' <<<"$pod") == howdah:* ]]; then
    mapfile -t command < <(jq -r '.Entrypoint[]' "$work/image.json")
    mapfile -t environment < <(jq -r '.Env[]' "$work/image.json")
    for entry in usr opt; do root+=(--ro-bind "$work/image/$entry" "/$entry"); done
    for entry in "$work"/image/etc/{alternatives,java-17-openjdk,passwd,group}; do root+=(--ro-bind "$entry" "/etc/${entry##*/}"); done
  else
    ((${#command[@]})) || command=(postgres)
    environment=(PATH=/opt/hadoop/bin:/usr/bin "JAVA_HOME=$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")")
    for entry in /usr /etc/alternatives /etc/java-*; do root+=(--ro-bind "$entry" "$entry"); done
    for entry in opt passwd group; do root+=(--ro-bind "$work/$entry" "$([[ $entry == opt ]] || echo /etc)/$entry"); done
  fi
  while read -r volume path map; do
    folder=$work/volumes/$name/$volume
    mkdir -p "$folder"
    if [[ $map == null ]]; then
      root+=(--bind "$folder" "$path")
      continue
    fi
    for file in $(jq -r --arg map "$map" '.items[] | select(.metadata.name == $map) | .data | keys[]' "$rendered"); do
      jq -j --arg map "$map" --arg file "$file" '.items[] | select(.metadata.name == $map) | .data[$file]' "$rendered" >"$folder/$file"
    done
    root+=(--ro-bind "$folder" "$path")
  done < <(jq -r '. as $pod | .containers[0].volumeMounts[] | . as $mount
    | "\(.name) \(.mountPath) \([$pod.volumes[] | select(.name == $mount.name)][0].configMap.name)"' <<<"$pod")
  mapfile -t -O "${#environment[@]}" environment < <(variables "$pod")
  environment+=(HOWDAH_OPERATORS=checker HOWDAH_GRANTS_READ=checker:/data HOWDAH_TASKS_INPUT_PER_REDUCER=200M)
  for entry in bin sbin lib lib64; do root+=(--symlink "usr/$entry" "/$entry"); done
  ip netns exec "$name" env -i "${environment[@]}" "$(command -v bwrap)" --unshare-user --uid "$user" --gid "$user" --cap-drop ALL \
    --unshare-uts --hostname "$name" --unshare-ipc --unshare-pid --proc /proc --dev /dev --ro-bind /etc/hosts /etc/hosts \
    "${root[@]}" --remount-ro / --chdir / "${command[@]}" &>"$work/$name.log" &
}

api() {
  curl -sS --noproxy '*' --fail-with-body -H "Authorization: Bearer $key" "http://$1:8080/v1/$2" "${@:3}"
}

make_network
make_stand_ins
for pod in "${pods[@]}"; do start_pod "$pod"; done

limit=$((SECONDS + 240))
for replica in howdah-0 howdah-1; do
  until api "$replica" status 2>/dev/null | jq -e -s '.[0] | .postgresql.up and .hdfs.up and .yarn.detail == "4 virtual cores"' >/dev/null; do
    if ((SECONDS > limit)) || (($(jobs -r | wc -l) < ${#pods[@]})); then
      echo "The pods did not all become ready" >&2
      exit 1
    fi
    sleep 2
  done
done

# Waits for a dataset or a job, given by its path, until jq finds the condition true of it.
await() {
  local limit=$((SECONDS + 360))
  until api howdah-1 "$1?wait=50" | jq -e -s ".[0] | $2" >/dev/null; do
    if ((SECONDS > limit)); then
      echo "$1 did not finish" >&2
      exit 1
    fi
    sleep 1
  done
}

# Just enough input to be split between containers, so that the shuffle crosses hosts.
lines=3000000
dataset=$(head -n "$lines" < <(yes "rabbit $(printf '%092d' 0)") | gzip -1 | api howdah-0 datasets -X POST -T - | jq -r .id)
await "datasets/$dataset" '.state == "READY" or .state == "FAILED"'
small=$(echo rabbit | api howdah-1 datasets -F file=@- | jq -r .id)
for trial in "$dataset yarn $lines 6" "$small yarn 1 1" "$small local 1 1"; do
  read -r input engine expected shuffled_maps <<<"$trial"
  job=$(api howdah-0 jobs -d '{"type": "word-count", "input": "'"$input"'", "engine": "'"$engine"'", "reuse": false, "timeoutSeconds": 300}' | jq -r .id)
  await "jobs/$job" .done
  api howdah-1 "jobs/$job/logs"
  api howdah-1 "jobs/$job" | jq -e ".counters.TaskCounter.SHUFFLED_MAPS == $shuffled_maps" >/dev/null
  api howdah-1 "jobs/$job/results?column=word&equals=rabbit" | jq -e ".rows[0].count == $expected" >/dev/null
done

# The sample program. Its driver runs in Howdah's pod, and the cluster has no history server.
build=sandbox/target/hadoop-3.5.0
HADOOP_USER_NAME=hadoop java -cp "k8s/cluster/hadoop:$build/lib/*" org.apache.hadoop.fs.FsShell \
  -put - /data/apps/hits.jar <"$build/sandbox-sample.jar"
api howdah-0 job-types/hits -T samples/hits.yaml >/dev/null
log=$(api howdah-0 datasets -F file=@samples/access.log | jq -r .id)
job=$(api howdah-1 jobs -d '{"type": "hits", "input": "'"$log"'", "timeoutSeconds": 300}' | jq -r .id)
await "jobs/$job" .done
api howdah-1 "jobs/$job/logs"
api howdah-0 "jobs/$job/results?column=path&equals=/timber" | jq -e '.rows[0].hits == 2' >/dev/null
