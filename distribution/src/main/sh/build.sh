# shellcheck shell=bash disable=SC2154,SC2034
# Keeps a checkout's build current, for the launcher and the scripts beside it. Needs $root.

target=$root/distribution/target
archive=$target/tablewright.jsa
settings=$root/distribution/src/main
examples=$root/docs/examples
plugins=$root/plugins
cluster_jars=$root/spark-submit/target
# shellcheck source=run.sh
source "$settings/sh/run.sh"

# Whether a source or a build file is newer than $1. A deleted file shows in its folder's time.
changed_since() {
  [[ ! -e $1 || -n $(cd "$root" && find pom.xml ./*/pom.xml plugins/{.,lib}/*/pom.xml \
    ./*/src/main plugins/{.,lib}/*/src/main -newer "$1" -print -quit 2>/dev/null) ]]
}

# Java ignores an archive of classes if one of their jars was written again.
archive_is_stale() {
  [[ ! -e $archive ]] && return
  local jar
  for jar in "$root"/platform-*/target/*.jar "$root"/plugins/{.,lib}/*/target/*.jar; do
    [[ $jar -nt $archive ]] && return
  done
  return 1
}

build() {
  echo "Building Tablewright; the first time, Maven downloads Spark." >&2
  mkdir -p "$target"
  touch "$target/building"
  if ! (cd "$root" && ./mvnw --batch-mode --quiet -DskipTests package) >"$target/build.log" 2>&1; then
    cat "$target/build.log" >&2
    echo "The build failed. It needs JDK 17." >&2
    exit 3
  fi
  mv "$target/building" "$target/built"
}

is_stale() {
  changed_since "$target/built" || { [[ -z ${TABLEWRIGHT_NO_ARCHIVE-} ]] && archive_is_stale; }
}

# Also sets $libraries.
build_if_stale() {
  if is_stale; then
    mkdir -p "$target"
    (
      # Commands that start together build once. macOS has no flock, and does without.
      ! command -v flock >/dev/null || flock 9
      ! changed_since "$target/built" || build
      libraries=$(<"$target/runtime.classpath")
      [[ -n ${TABLEWRIGHT_NO_ARCHIVE-} ]] || ! archive_is_stale || make_archive
    ) 9>"$target/build.lock" </dev/null
  fi
  libraries=$(<"$target/runtime.classpath")
}
