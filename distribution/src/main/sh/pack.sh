#!/usr/bin/env bash
# Packs what the last build made into a release: pack.sh FOLDER. Prints the archive's path.
set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname "$0")/../../../.." && pwd)
main=$root/distribution/src/main
version=$(sed -n 's|^  <version>\(.*\)</version>$|\1|p' "$root/pom.xml")
name=tablewright-$version
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
home=$stage/$name

cp -R "$main/release" "$home"
mkdir "$home"/{lib,completion,schemas,spark-submit}
cp -R "$root"/{README.md,CHANGELOG.md,LICENSE,docs} "$home"
cp "$main"/{jvm.options,warm-up.txt,sh/run.sh} "$home/lib"
IFS=: read -ra jars <<<"$(<"$root/distribution/target/runtime.classpath")"
cp "${jars[@]}" "$home/lib"
cp "$root"/spark-submit/target/tablewright-spark-[0-9].[0-9].jar "$home/spark-submit"
# In Maven's order, as some classes are in two jars.
(IFS=: && echo "${jars[*]##*/}") >"$home/lib/classpath"

# Puts a module into the plugin kit's Maven repository: publish MODULE ARTIFACT.
publish() {
  local module=$root/$1 file=$2-$version
  local folder=$home/plugin-kit/repository/io/tablewright/$2/$version
  mkdir -p "$folder"
  cp "$module/pom.xml" "$folder/$file.pom"
  [[ -d $module/src ]] || return 0
  cp "$module/target/$file.jar" "$folder"
  "${JAVA_HOME:+$JAVA_HOME/bin/}jar" --create --file "$folder/$file-sources.jar" -C "$module/src/main/java" .
}
publish . tablewright-parent
publish plugins tablewright-plugins
publish platform-api tablewright-api
publish platform-core tablewright-core
publish plugins/lib tablewright-lib
for library in batch text parquet transaction shuffle checks report; do
  publish "plugins/lib/$library" "tablewright-lib-$library"
done
for module in support jdbc diff testkit; do
  publish "plugins/$module" "tablewright-$module"
done
mkdir "$home/plugin-kit/example"
cp -R "$root/plugins/example/src" "$home/plugin-kit/example"
sed -n '/^<project/,/^<\/project>/p' "$root/docs/plugins.md" >"$home/plugin-kit/example/pom.xml"

export TABLEWRIGHT_NO_ARCHIVE=1
"$home/bin/tablewright" completion >"$home/completion/tablewright.bash"
for kind in pipeline config; do
  "$home/bin/tablewright" schema "$kind" >"$home/schemas/$kind.json"
done

chmod -R a+rX,go-w "$home"
mkdir -p "$1"
# Jars are compressed already.
tar -C "$stage" -cf - "$name" | gzip -1 >"$1/$name.tar.gz"
echo "$1/$name.tar.gz"
