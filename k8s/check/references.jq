# Prints what is wrong between the objects of a list, which an API server looks at one by one.
def all($kind): .items[] | select(.kind == $kind);
def selected($labels): [.pods[] | select(.metadata.labels as $own | $labels | to_entries | all(.[]; $own[.key] == .value))];
def port_names: [.[].spec.containers[].ports[]?.name];
def require(test; $fault): if test then empty else $fault end;

.pods = [(all("Deployment"), all("StatefulSet")).spec.template]
| . as $list
| [all("ConfigMap").metadata.name] as $maps
| (all("Secret") | "Secret \(.metadata.name) is committed"),

  (.pods[] | .. | objects | (.configMap, .configMapRef, .configMapKeyRef) | values | .name
    | require(IN($maps[]); "there is no ConfigMap \(.)")),

  # The one Secret that docs/deployment.md has the operator make.
  (.pods[] | .. | objects | .secretKeyRef | values | "\(.name)/\(.key)"
    | require(IN("howdah/keys", "howdah/database-password"); "the docs make no secret \(.)")),

  (.pods[] | ([.] | port_names) as $ports | .spec.containers[] | .. | objects | (.httpGet, .tcpSocket) | values | .port
    | require(IN($ports[]); "a probe names no port \(.)")),

  (all("Service") | . as $service | ($list | selected($service.spec.selector) | port_names) as $ports | .spec.ports[].targetPort
    | require(IN($ports[]); "Service \($service.metadata.name) selects no pod with a port \(.)")),

  (all("StatefulSet").spec.serviceName
    | require(IN($list | all("Service") | select(.spec.clusterIP == "None") | .metadata.name); "there is no headless Service \(.)")),

  ((all("PodDisruptionBudget").spec.selector, (all("NetworkPolicy") | .. | objects | .podSelector | values)).matchLabels as $labels
    | require(selected($labels) != []; "no pod has the labels \($labels)")),

  (all("NetworkPolicy").spec | . as $policy | ($list | selected($policy.podSelector.matchLabels) | port_names) as $ports | .ingress[].ports[]?.port
    | require(IN($ports[]); "a NetworkPolicy names no port \(.)")),

  (all("StatefulSet") | . as $set
    | require(any($list | all("NetworkPolicy"); .spec.podSelector.matchLabels as $labels | {pods: [$set.spec.template]} | selected($labels) != []);
        "no NetworkPolicy guards \(.metadata.name)")),

  (all("Ingress").spec.rules[].http.paths[]
    | (.backend.service | "\(.name)/\(.port.name)"
        | require(IN($list | all("Service") | "\(.metadata.name)/\(.spec.ports[].name)"); "the Ingress names no Service port \(.)")),
      (. as $route | require(.pathType == "Exact" or ("/q/metrics" | startswith($route.path) | not); "the Ingress exposes the metrics")))
