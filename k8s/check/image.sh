# shellcheck shell=bash disable=SC2154 # Part of bin/check-deployment, which sets work and cache.

store() {
  buildah --storage-driver vfs --root "$work/images" --runroot "$work/images-run" "$@"
}

# Builds docker/Dockerfile on a stand-in for its base image: Debian with a Java runtime.
# Leaves the image's files in $work/image, and its configuration in $work/image.json.
build_image() {
  echo "Building the image"
  if [[ ! -e $cache/base.tar ]]; then
    mmdebstrap --variant=essential --include=passwd,openjdk-17-jre-headless bookworm "$work/base.tar" &>"$work/base.log"
    mv "$work/base.tar" "$cache/base.tar"
  fi
  local container
  container=$(store from scratch)
  store add --quiet "$container" "$cache/base.tar" /
  store config --env PATH=/usr/sbin:/usr/bin:/sbin:/bin "$container"
  store commit --quiet --rm "$container" localhost/base >/dev/null
  store bud --isolation chroot --pull-never --format docker --build-arg BASE=localhost/base \
    -f docker/Dockerfile -t localhost/howdah . &>"$work/image.log"
  store inspect --type image localhost/howdah | jq .Docker.config >"$work/image.json"
  jq -e '.User | test("^[1-9][0-9]*:")' "$work/image.json" >/dev/null || fail "the image runs as root"
  ln -s "$(store mount "$(store from --pull-never localhost/howdah)")" "$work/image"
  rm -f "$work/base.log" "$work/image.log"
}
